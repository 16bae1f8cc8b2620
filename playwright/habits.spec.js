import { createRequire } from 'node:module'
import { readFileSync } from 'node:fs'
import { expect, glsl, ir, Playground, stages, test } from './fixtures.js'

test.use({ serviceWorkers: 'block' })

const tabs = [...stages, 'Passes', 'Compare', 'Run']

test('a file opens from the dialog or by dropping', async ({ playground, page }) => {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), playground.button('Open file').click()])
  await chooser.setFiles({ name: 'é.frag', mimeType: 'text/plain', buffer: Buffer.from(`\ufeff${glsl.replaceAll('\n', '\r\n')}`) })
  await expect(playground.code).toContainText('EXP_IEEE')
  await expect(page.getByText('é.frag', { exact: true }).last()).toBeVisible()

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer()
    transfer.items.add(new File([text], 'dropped.ir'))
    return transfer
  }, ir)
  await playground.editor.dispatchEvent('drop', { dataTransfer })
  await expect(playground.editor).toContainText('flog2')
  await expect(playground.editor).not.toContainText('gain')
  await expect(playground.code).toContainText('LOG_')
})

test('a SPIR-V binary opens as IR, and another binary is refused', async ({ playground, page }) => {
  const text = (string) => [...new Uint32Array(new Uint8Array([...Buffer.from(string), 0, 0, 0, 0]).buffer)]
  const instructions = [
    [17, 1], [14, 0, 1], [15, 4, 1, ...text('main'), 2], [16, 1, 7], [71, 2, 30, 0], // a fragment shader with one output
    [19, 3], [33, 4, 3], [22, 5, 32], [32, 6, 3, 5], [59, 6, 2, 3], [43, 5, 7, 0x3e800000], // its types, and 0.25
    [54, 3, 1, 0, 4], [248, 8], [62, 2, 7], [253], [56], // main stores it
  ]
  const words = [0x07230203, 0x10000, 0, 9, 0, ...instructions.flatMap(([op, ...rest]) => [((rest.length + 1) << 16) | op, ...rest])]
  const open = (name, buffer) => page.locator('input[type=file]').setInputFiles({ name, mimeType: 'application/octet-stream', buffer })
  await open('quarter.spv', Buffer.from(new Uint32Array(words).buffer))
  await expect(playground.editor).toContainText(/stage fragment.*0\.25/)
  await playground.ready()
  await open('picture.png', Buffer.from([137, 80, 78, 71, 0, 0, 0, 0]))
  await expect(playground.notice).toContainText('picture.png cannot be opened')
  await expect(playground.editor).toContainText('0.25')
})

test('the output, the binary, the statistics and the command can be taken away', async ({ playground, page }) => {
  await playground.paste(glsl)
  await playground.cap.fill('9')
  await playground.tab('Allocated')
  const want = await page.evaluate(async (source) => {
    const result = await (await window.slotwise).compile({ source, target: 'evergreen', regs: 9, keep: ['allocated'] })
    return { ...result, binary: [...result.binary] }
  }, glsl)
  expect(await playground.copied('Export', 'Copy this output')).toBe(want.texts.allocated)
  expect(String((await playground.downloaded('Export', 'Download this output')).content)).toBe(want.texts.allocated)
  expect([...(await playground.downloaded('Export', 'Download the binary')).content]).toEqual(want.binary)
  const csv = await playground.copied('Export', 'Copy the statistics')
  expect(csv).toContain(`\nevergreen,fragment,${want.stats.issue},${want.stats.regs},`)
  expect(String((await playground.downloaded('Export', 'Download the statistics')).content)).toBe(csv)
  expect(await playground.copied('Share', 'Copy CLI command')).toBe('slotwise compile --target evergreen --regs 9 --emit allocated shader.frag')
  expect(await playground.downloaded('Share', 'Download the shader')).toEqual({ name: 'shader.frag', content: Buffer.from(glsl) })
})

test('a link holds the whole state, and neither it nor an example destroys a draft', async ({ playground, page, site }) => {
  await playground.paste(glsl)
  await playground.cap.fill('9')
  await playground.tab('Compare')
  await playground.button('Pin this result').click()
  const link = await playground.copied('Share', 'Copy link')
  expect(link).toMatch(new RegExp(`^${site.url}#v1\\.[\\w-]+$`))

  await playground.paste(`// my draft\n${ir}`)
  await page.reload()
  await expect(playground.editor).toContainText('my draft')

  await page.goto(link)
  await expect(playground.editor).toContainText('gain')
  await expect(playground.cap).toHaveValue('9')
  await expect(page.getByRole('table', { name: 'Differences' })).toBeVisible()
  await playground.button('Back to my draft').click()
  await expect(playground.editor).toContainText('my draft')

  await playground.example('lighting.frag')
  await playground.editor.pressSequentially('// edited example\n')
  await page.reload()
  await expect(playground.editor).toContainText('edited example')
  await playground.menu('Drafts', 'my draft')
  await expect(playground.editor).toContainText('my draft')

  await page.goto(link.slice(0, -30))
  await expect(playground.notice).toContainText('damaged or cut short')
  await expect(playground.editor).toContainText('my draft')
})

test('markup and non-ASCII names stay text', async ({ playground, page }) => {
  const markup = '<img src=x onerror=alert(1)>'
  await playground.paste(`// ${markup}\nuniform size: f32 name="${markup}é" = 1.0\n${ir.replace('uv.y', 'size')}`)
  for (const tab of tabs) await playground.tab(tab)
  await expect(page.getByRole('textbox', { name: `${markup}é` })).toBeVisible()
  await playground.paste(`// ${markup}\n#error ${markup} 日本語\nvoid main() {}`)
  await expect(playground.problems).toContainText(/<\s*img src.*日本語/)
  await playground.button('Drafts').click()
  await expect(page.getByRole('group', { name: 'Drafts' })).toContainText(markup)
  await expect(page.locator('img[src]')).toHaveCount(0)
})

test('the keyboard reaches the tabs, the slots and the menus', async ({ playground, page }) => {
  await playground.editor.focus()
  await page.keyboard.press('Tab')
  await expect(playground.target).toBeFocused()
  for (let i = 0; i < 3; i++) await page.keyboard.press('Tab')
  await expect(page.getByRole('tab', { name: 'Scheduled' })).toBeFocused()
  await page.keyboard.press('Home')
  await expect(page.getByRole('tab', { name: 'Optimized', selected: true })).toBeFocused()
  for (let i = 0; i < 3; i++) await page.keyboard.press('ArrowRight')
  await playground.settled()
  for (let i = 0; i < 4; i++) await page.keyboard.press('Tab')
  await expect(playground.code).toBeFocused()
  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowRight']) await page.keyboard.press(key)
  await expect(playground.explanation).toContainText(/Row \d+, y/)

  await playground.button('Share').press('Enter')
  await page.keyboard.press('Tab')
  await expect(playground.button('Copy link')).toBeFocused()
  await page.keyboard.press('Escape')
  await expect(playground.button('Copy link')).toBeHidden()
})

test('the theme follows the system, and a choice is kept', async ({ playground, page }) => {
  const body = page.locator('body')
  await page.emulateMedia({ colorScheme: 'dark' })
  await expect(body).toHaveCSS('background-color', 'rgb(20, 23, 28)')
  await page.emulateMedia({ colorScheme: 'light' })
  await expect(body).toHaveCSS('background-color', 'rgb(255, 255, 255)')
  await playground.button('Dark theme').click()
  await page.reload()
  await expect(playground.button('Light theme')).toBeVisible()
  await expect(body).toHaveCSS('background-color', 'rgb(20, 23, 28)')
})

const axe = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8')

for (const [colorScheme, width] of [['light', 1440], ['dark', 390]]) {
  test(`axe finds nothing serious, and nothing overflows: ${colorScheme}, ${width} px`, async ({ page, site }) => {
    await page.emulateMedia({ colorScheme })
    await page.setViewportSize({ width, height: 844 })
    await page.goto(site.url)
    const playground = new Playground(page)
    await playground.paste(glsl)
    await page.evaluate(axe)
    async function check(view) {
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }))
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')
      expect.soft(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`), view).toEqual([])
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), view).toBe(width)
    }
    await playground.code.getByRole('gridcell', { name: /SQRT/ }).first().click()
    await check('an explanation')
    for (const tab of tabs.filter((name) => name !== 'Scheduled')) {
      await playground.tab(tab)
      if (tab === 'Compare') await playground.button('Pin this result').click()
      await check(tab)
    }
    await playground.tab('Scheduled')
    await playground.paste(glsl.replace('* gain', '* gian'))
    await playground.button('Drafts').click()
    await check('an error and the drafts')
  })
}
