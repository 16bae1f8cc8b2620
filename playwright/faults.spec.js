// The compiler has no known way to hang, crash or miscompile, so these tests put a faulty
// worker in its place.
import { expect, glsl, Playground, test } from './fixtures.js'

test.use({ serviceWorkers: 'block' })

test.beforeEach(({ page }) =>
  page.route(/worker-\w+\.js/, async (route) => {
    const faults = `
      addEventListener('message', (event) => {
        const { json = '', method } = event.data
        if (json.includes('HANG')) for (;;);
        if (json.includes('CRASH')) { event.stopImmediatePropagation(); throw new RangeError('Maximum call stack size exceeded') }
        if (json.includes('MISCOMPILE') && method === 'run') {
          event.stopImmediatePropagation()
          postMessage({ json: '{"Whole":true,"Compared":4,"Mismatches":3}' })
        }
      });`
    await route.fulfill({ contentType: 'text/javascript', body: faults + (await (await route.fetch()).text()) })
  }),
)

test('a hung compile is marked stale, and its worker is replaced', async ({ playground, page }) => {
  await playground.paste(glsl)
  await page.keyboard.insertText('// HANG')
  await expect(playground.stats).toContainText('Stale')
  await expect(playground.panel).toHaveAttribute('aria-busy', 'true')
  await playground.paste(glsl.replace('sqrt', 'log2'))
  await expect(playground.code).toContainText('LOG_')
  await expect(playground.stats).not.toContainText('Stale')
})

test('a crash shows as a compiler bug and loses no text', async ({ playground, expectedErrors }) => {
  expectedErrors.push('Maximum call stack')
  await playground.paste(`${glsl}// CRASH`)
  await expect(playground.problems).toContainText('Compiler bug')
  await expect(playground.stats).toContainText('Stale')
  await expect(playground.editor).toContainText('// CRASH')
  await playground.paste(glsl)
  await expect(playground.code).toContainText('EXP_IEEE')
})

test('a mismatch shows as a compiler bug, with a link that reproduces it', async ({ playground, page }) => {
  await playground.paste(`${glsl}// MISCOMPILE`)
  await playground.tab('Run')
  await expect(page.getByRole('status', { name: 'Verdict' })).toContainText('Compiler bug')
  await playground.button('Copy a link that reproduces it').click()
  await expect(playground.notice).toContainText('Copied')
  const other = await page.context().newPage()
  await other.goto(await page.evaluate(() => navigator.clipboard.readText()))
  await expect(new Playground(other).editor).toContainText('MISCOMPILE')
  await expect(other.getByRole('tab', { name: 'Run' })).toHaveAttribute('aria-selected', 'true')
})
