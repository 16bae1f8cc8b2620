import { expect, glsl, ir, stages, test } from './fixtures.js'

test.use({ serviceWorkers: 'block' })

test('pasted IR and GLSL show in all four stages, and nothing leaves the page', async ({ playground, page, site }) => {
  const requests = []
  page.context().on('request', (request) => requests.push(request.url()))
  const served = site.requests.length
  for (const [source, opcode] of [[ir, /LOG_/i], [glsl, /EXP_IEEE/i]]) {
    await playground.paste(source)
    for (const stage of stages) {
      await playground.tab(stage)
      await expect(playground.code).toContainText(opcode)
      if (stage === 'Optimized') await expect(playground.code).toContainText(/%\d+/)
      else await expect(playground.code).not.toContainText(/%\d+/)
    }
  }
  await playground.tab('Run')
  await expect(page.getByRole('status', { name: 'Verdict' })).toContainText('agrees')
  expect(requests).toEqual([])
  expect(site.requests.slice(served).filter((url) => !/icon|manifest/.test(url))).toEqual([])
})

test('every chip compiles, and its grid has its own columns', async ({ playground }) => {
  await playground.paste(glsl)
  const columns = { evergreen: ['x', 'y', 'z', 'w', 't'], cayman: ['x', 'y', 'z', 'w'], v3d42: ['add', 'mul', 'signals'] }
  const names = await playground.target.getByRole('option').allTextContents()
  expect(names).toContain('evergreen')
  for (const name of names) {
    await playground.target.selectOption(name)
    await playground.settled()
    await expect(playground.stats).not.toContainText('Stale')
    if (columns[name]) await expect(playground.code.getByRole('columnheader')).toHaveText(['#', ...columns[name]])
  }
})

test('typing recompiles; an error is underlined and the last good output stays, stale', async ({ playground, page }) => {
  await playground.paste(glsl)
  await playground.editor.getByText('float wave').click()
  await page.keyboard.press('End')
  await page.keyboard.type(' wave = log2(wave + 2.0);')
  await expect(playground.code).toContainText('LOG_')
  await expect(playground.stats).not.toContainText('Stale')

  await page.keyboard.type(' wave = rooot;')
  await expect(playground.problems).toContainText(/Line 7:\d+.*rooot/)
  await expect(playground.editor.locator('.cm-lintRange-error')).toHaveText('rooot')
  await expect(playground.stats).toContainText('Stale')
  await playground.tab('Optimized')
  await expect(playground.code).toContainText(/LOG_/i)
  await expect(playground.stats).toContainText('Stale')

  await playground.problems.getByRole('button').first().click()
  await page.keyboard.press('Delete')
  await page.keyboard.press('Delete')
  await page.keyboard.type('r')
  await expect(playground.problems).toBeHidden()
  await expect(playground.stats).not.toContainText('Stale')
})

test('source and output light each other in every stage', async ({ playground, page }) => {
  await playground.paste(glsl)
  await expect(page.getByTitle(/This line became \d+ machine instruction/).first()).toBeVisible()
  for (const stage of stages) {
    await playground.tab(stage)
    const cell = playground.code.getByRole('gridcell', { name: /EXP_IEEE/i }).first()
    await playground.editor.getByText('float wave').hover()
    await expect(cell).toHaveClass(/lit/)
    await playground.editor.getByText('float root').hover()
    await expect(cell).not.toHaveClass(/lit/)
    await cell.hover()
    await expect(playground.editor.locator('.lit')).toContainText('float wave')
  }
  await playground.editor.getByText('float root').click()
  await page.mouse.move(0, 0)
  await expect(playground.code.getByRole('gridcell', { name: /SQRT/ }).first()).toHaveClass(/lit/)
})

test('opcodes and registers have tooltips', async ({ playground }) => {
  await playground.paste(glsl)
  for (const word of [/^EXP_IEEE$/, /^R\d+\.[xyzw]$/]) {
    const span = playground.code.getByText(word).first()
    await span.hover()
    await expect(span).toHaveAttribute('title', /\w+ \w+/)
  }
})

test('Scheduled explains empty slots and read ports, and has a listing and hex', async ({ playground, page }) => {
  await playground.paste(glsl)
  const row = playground.code.getByRole('row').filter({ hasText: /SQRT/ }).first()
  await row.getByRole('gridcell', { name: 'empty' }).last().click()
  await expect(playground.explanation.getByRole('list', { name: 'Why' })).toContainText(/needs the result of/)
  await expect(playground.explanation.getByRole('table', { name: 'Read ports' })).toBeVisible()

  await playground.button('Listing').click()
  await expect(playground.code.getByRole('columnheader')).toHaveCount(0)
  const { asm } = await page.evaluate(async (source) => (await window.slotwise).compile({ source, target: 'evergreen' }), glsl)
  expect(await playground.code.getByRole('row').allTextContents()).toEqual(asm.trimEnd().split('\n'))
  await playground.button('Hex').click()
  await expect(playground.code).toContainText(/0x0000\s+[0-9a-f]{8} [0-9a-f]{8}/)
})

test('Allocated traces the peak, and dragging the cap makes spills', async ({ playground, page }) => {
  await playground.example('pressure.frag')
  await playground.tab('Allocated')
  await expect(page.getByRole('img', { name: /Register pressure and live ranges/ })).toBeVisible()
  await expect(playground.panel).toContainText(/Peak: [\d.]+ registers live at line \d+/)
  await playground.panel.getByRole('button', { name: /^line \d+/ }).first().click()
  await expect(playground.editor).toBeFocused()
  expect(await playground.stat('Spills')).toBe(0)

  const box = await page.getByRole('slider').boundingBox()
  await page.mouse.move(box.x + box.width - 8, box.y + box.height / 2)
  await page.mouse.down()
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 5 })
  await page.mouse.up()
  await expect.poll(() => playground.stat('Spills')).toBeGreaterThan(0)
  await playground.settled()
  expect(await playground.stat('Registers')).toBeLessThanOrEqual(Number(await playground.cap.inputValue()))
})

test('Spill-lowered offers a cap, then shows each spill beside its code', async ({ playground, page }) => {
  await playground.example('pressure.frag')
  await playground.tab('Spill-lowered')
  await expect(playground.panel).toContainText('No spills')
  await page.getByRole('button', { name: /Try a cap of/ }).click()
  await expect(playground.panel).toContainText(/\d+ spills? and \d+ reloads?/)
  await expect(page.getByRole('img', { name: /Layout of the frame/ })).toBeVisible()
  for (const macro of [/^spill /, /= reload/]) {
    const row = playground.code.getByRole('row').filter({ has: page.getByRole('gridcell', { name: macro }) }).first()
    await expect(row.getByRole('gridcell').last()).toContainText(/\w/)
  }
})
