import { expect, glsl, test } from './fixtures.js'

test.use({ serviceWorkers: 'block' })

test('Passes shows diffs, dims idle passes and has switches', async ({ playground, page }) => {
  await playground.paste(glsl.replace('    color', 'for (int i = 0; i < 2; i++) wave *= uv.y;\ncolor'))
  await playground.tab('Passes')
  const pipeline = page.getByRole('list', { name: 'Pipeline' })
  await pipeline.getByRole('button', { name: 'select', exact: true }).click()
  await expect(playground.code.getByRole('gridcell', { name: /^- .*fexp2/ })).toHaveCount(1)
  await expect(playground.code.getByRole('gridcell', { name: /^\+ .*EXP_IEEE/i })).toHaveCount(1)
  await pipeline.locator('.unchanged').first().getByRole('button').click()
  await expect(playground.panel).toContainText('It changed nothing here')

  const before = await playground.stat('Issue slots')
  await pipeline.getByRole('switch', { name: 'unroll' }).uncheck()
  await expect.poll(() => playground.stat('Issue slots')).toBeGreaterThan(before)
  await playground.button('Switch all on').click()
  await expect.poll(() => playground.stat('Issue slots')).toBe(before)
})

test('a stage goes to the editor and compiles on', async ({ playground }) => {
  await playground.paste(glsl)
  const issue = await playground.stat('Issue slots')
  for (const stage of ['Optimized', 'Allocated', 'Spill-lowered']) {
    await playground.tab(stage)
    await playground.menu('Export', 'Send this output to the editor')
    await expect(playground.editor).toContainText(`evergreen ${stage.toLowerCase()}`)
    await playground.ready()
    expect(await playground.stat('Issue slots')).toBe(issue)
  }
})

test('Compare has every chip, and a pinned result with its differences', async ({ playground, page }) => {
  await playground.paste(glsl)
  await playground.tab('Compare')
  const table = page.getByRole('table', { name: 'All chips' })
  const targets = await page.evaluate(async () => (await window.slotwise).targets())
  for (const { name } of targets) {
    const { stats } = await page.evaluate(async (options) => (await window.slotwise).compile(options), { source: glsl, target: name })
    await expect(table.getByRole('row', { name }).getByRole('cell').first()).toHaveText(String(stats.issue))
  }

  const before = await playground.stat('Issue slots')
  await playground.button('Pin this result').click()
  await playground.paste(glsl.replace('sqrt(uv.x)', 'log2(sqrt(sqrt(uv.x) + 2.0))'))
  const differences = page.getByRole('table', { name: 'Differences' })
  await expect(differences).toContainText('earlier text')
  const change = (await playground.stat('Issue slots')) - before
  await expect(differences.getByRole('row', { name: 'Change' }).getByRole('cell').first()).toHaveText(`+${change}`)
  await expect(page.getByRole('grid').first()).not.toContainText('LOG_')
  await expect(page.getByRole('grid').last()).toContainText('LOG_')
  await playground.button('Unpin').click()
  await expect(differences).toBeHidden()
})

const pixel = (page, x, y) =>
  page
    .getByRole('img', { name: 'What the machine code draws' })
    .locator('canvas')
    .evaluate((canvas, [x, y]) => [...canvas.getContext('2d').getImageData(x, y, 1, 1).data], [x, y])

test('Run draws, judges, and takes uniforms', async ({ playground, page }) => {
  await playground.paste(glsl)
  await playground.tab('Run')
  const verdict = page.getByRole('status', { name: 'Verdict' })
  await expect(verdict).toContainText('agrees with the reference interpreter')
  await expect(playground.panel).toContainText('16,384 pixels compared')
  // The top right pixel: exp2(0.5) - 1, and a v of nearly 1.
  expect(await pixel(page, 127, 0)).toEqual([105, 254, 0, 255])

  const gain = page.getByRole('textbox', { name: 'gain' })
  await expect(gain).toHaveValue('0.5')
  await gain.fill('0')
  await expect.poll(() => pixel(page, 127, 127)).toEqual([0, 1, 0, 255])
  await gain.fill('much')
  await expect(verdict).toContainText('"much" is not a number')
})

test('Run samples a default texture, and lists the buffer of a compute shader', async ({ playground, page }) => {
  const verdict = page.getByRole('status', { name: 'Verdict' })
  await playground.paste('uniform sampler2D image; varying vec2 uv; void main() { gl_FragColor = texture2D(image, uv); }')
  await playground.tab('Run')
  await expect(verdict).toContainText('agrees')
  expect(await pixel(page, 5, 5)).not.toEqual(await pixel(page, 100, 70))

  await playground.paste(`#version 430
layout(local_size_x = 8) in;
layout(std430, binding = 0) buffer Data { uint squares[8]; };
void main() { uint i = gl_LocalInvocationID.x; squares[i] = i * i; }`)
  await expect(page.getByRole('grid', { name: 'Results' })).toContainText(/word 7\s+0x00000031/)
  await expect(verdict).toContainText('agrees')
})

test('a long run grows row by row, lets one type, and stops', async ({ playground, page }) => {
  await playground.paste(`#version 330
uniform int turns = 1500;
in vec2 uv; out vec4 color;
void main() { float x = uv.x; for (int i = 0; i < turns; i++) x = x * 0.5 + uv.y * 0.25; color = vec4(x, 0, 0, 1); }`)
  await playground.tab('Run')
  await expect.poll(async () => (await pixel(page, 0, 0))[3]).toBe(255)
  await playground.editor.press('ControlOrMeta+End')
  await page.keyboard.type(' // typed')
  await expect(playground.editor).toContainText('// typed')
  await playground.settled()
  await playground.button('Stop').click()
  await expect(page.getByRole('status', { name: 'Verdict' })).toContainText(/Stopped after \d+ of 128 rows/)
  expect((await pixel(page, 0, 127))[3]).toBe(0)
})

test('every example opens with its note, and compiles', async ({ playground, page }) => {
  const files = await page.getByRole('combobox', { name: 'Examples' }).getByRole('option').evaluateAll((all) => all.map((o) => o.value))
  for (const file of files.filter(Boolean)) {
    await playground.example(file)
    await expect(page.getByRole('note')).toContainText(/\w/)
    await expect(playground.problems).toBeHidden()
  }
})
