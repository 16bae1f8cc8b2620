import { expect, folder, glsl, ir, Playground, stages, test } from './fixtures.js'

/** Serves a page of another site, under a strict policy and with hostile styles. */
async function hostPage(serve, site, body) {
  const { url } = await serve((request, response) => {
    if (request.url === '/host.css') {
      return response.writeHead(200, { 'Content-Type': 'text/css' }).end('* { color: red !important } iframe { display: none !important } hr { margin-bottom: 3000px }')
    }
    response.writeHead(200, {
      'Content-Type': 'text/html; charset=utf-8',
      'Content-Security-Policy': `default-src 'none'; style-src 'self'; script-src ${site.url}; frame-src ${site.url}`,
    })
    response.end(`<!doctype html><title>Host</title><link rel="stylesheet" href="host.css">${body}`)
  })
  return url.replace('127.0.0.1', 'localhost')
}

const script = (site) => `<script src="${site.url}embed.js"></script>`
const embed = (page, index = 0) => new Playground(page.locator('slotwise-playground').nth(index).frameLocator('iframe'))

test('ten embeds on a cross-origin page load lazily and share one download', async ({ page, serve }) => {
  const files = folder('dist/site')
  const site = await serve((request, response) => {
    response.setHeader('Content-Security-Policy', "script-src 'self' 'wasm-unsafe-eval'")
    files(request, response)
  })
  const requests = []
  page.context().on('request', (request) => requests.push(`${request.url()} ${request.postData() ?? ''}`))
  const elements = Array.from({ length: 10 }, (_, i) => `<slotwise-playground>\n${glsl}// private${i}</slotwise-playground>`)
  await page.goto(await hostPage(serve, site, script(site) + elements.slice(0, 2).join('') + '<hr>' + elements.slice(2).join('')))

  await embed(page, 1).ready()
  await expect(page.locator('iframe')).toHaveCount(2)
  for (let i = 0; i < 10; i++) {
    await page.locator('slotwise-playground').nth(i).evaluate((element) => element.scrollIntoView())
    await expect(embed(page, i).editor).toContainText(`private${i}`)
    await expect(embed(page, i).code).toContainText('EXP_IEEE')
  }
  await embed(page, 9).paste(`${ir}// private edit`)
  await expect(embed(page, 9).code).toContainText('LOG_')
  expect(site.requests.filter((url) => url.includes('.wasm'))).toHaveLength(1)
  expect(requests.filter((request) => /private|#/.test(request))).toEqual([])
})

test('attributes set an embed up; it sizes itself and links to the playground', async ({ page, serve, site }) => {
  const element = `<slotwise-playground target="r700" language="ir" tab="allocated" regs="7" theme="dark" readonly>
    ${ir.replaceAll('\n', '\n    ')}</slotwise-playground>`
  await page.goto(await hostPage(serve, site, script(site) + element))
  const playground = embed(page)
  await playground.ready()
  await expect(playground.target).toHaveValue('r700')
  await expect(playground.cap).toHaveValue('7')
  await expect(playground.root.getByRole('tab', { selected: true })).toHaveText('Allocated')
  await expect(playground.root.locator('body')).toHaveCSS('background-color', 'rgb(20, 23, 28)')
  await playground.editor.pressSequentially('oops')
  expect(await playground.editor.innerText()).toBe(ir.trimEnd())

  const slack = () => playground.root.locator('body').evaluate((body) => Math.abs(body.offsetHeight - innerHeight))
  await expect.poll(slack).toBeLessThanOrEqual(1)
  await playground.tab('Scheduled')
  await expect.poll(slack).toBeLessThanOrEqual(1)

  await page.locator('slotwise-playground').evaluate((element) => element.setAttribute('target', 'evergreen'))
  await expect(playground.target).toHaveValue('evergreen')
  const [full] = await Promise.all([page.context().waitForEvent('page'), playground.root.getByRole('link', { name: 'Open in slotwise' }).click()])
  await expect(new Playground(full).editor).toContainText('flog2')
  await expect(full.getByRole('tab', { name: 'Compare' })).toBeVisible()
})

test('each side ignores messages from other windows', async ({ page, serve, site }) => {
  await page.goto(await hostPage(serve, site, script(site) + `<slotwise-playground>${ir}</slotwise-playground>`.repeat(2)))
  await embed(page, 0).ready()
  await embed(page, 1).ready()
  await page.evaluate(() => postMessage({ slotwise: 'height', height: 5 }, '*'))
  await embed(page, 1).editor.evaluate(() => parent[0].postMessage({ slotwise: 'show', embedding: { source: 'forged' } }, '*'))
  await embed(page, 0).tab('Optimized')
  await expect(embed(page, 0).editor).toContainText('flog2')
  expect((await page.locator('iframe').first().boundingBox()).height).toBeGreaterThan(200)
})

test('the copied embed code and iframe code work, and leave the draft alone', async ({ playground, page, serve, site }) => {
  const source = `${glsl}// a < b && "c" </pre>`
  await playground.paste(source)
  const codes = [await playground.copied('Share', 'Copy embed code'), await playground.copied('Share', 'Copy iframe code')]
  const stored = await page.evaluate(() => JSON.stringify(localStorage))
  for (const code of codes) {
    // Another port is the same site, so the frame sees the playground's own storage.
    const host = await serve((_, response) => response.writeHead(200, { 'Content-Type': 'text/html' }).end(`<!doctype html>${code}`))
    await page.goto(host.url)
    const embedded = new Playground(page.frameLocator('iframe'))
    await expect(embedded.editor).toContainText('// a < b && "c" </pre>')
    await expect(embedded.code).toContainText('EXP_IEEE')
    await embedded.paste(ir)
    await expect(embedded.code).toContainText('LOG_')
  }
  await page.goto(site.url)
  expect(await page.evaluate(() => JSON.stringify(localStorage))).toBe(stored)
})

test('the tour shows the four stages, as its text says', async ({ page, site }) => {
  await page.goto(`${site.url}tour.html`)
  for (const [i, point] of [/SIN/, /Peak: /, /\d+ spills? and/, /SIN/].entries()) {
    await page.locator('slotwise-playground').nth(i).evaluate((element) => element.scrollIntoView())
    await expect(embed(page, i).root.getByRole('tabpanel', { name: stages[i] })).toContainText(point)
  }
})

test.describe(() => {
  test.use({ javaScriptEnabled: false })
  test('without JavaScript the source shows', async ({ page, serve, site }) => {
    await page.goto(await hostPage(serve, site, `${script(site)}<slotwise-playground><pre>${ir}</pre></slotwise-playground>`))
    await expect(page.getByText('%x = flog2 uv.x')).toBeVisible()
  })
})
