import { readdirSync, readFileSync, statSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { gzipSync } from 'node:zlib'
import { hashedName, writeSite } from '../tools/site.js'
import { expect, folder, glsl, Playground, test } from './fixtures.js'

const release = () => Object.fromEntries(readdirSync('dist/site').map((name) => [name, readFileSync(`dist/site/${name}`)]))
const cached = (page) => page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated')
const cachedFiles = (page) =>
  page.evaluate(async () => {
    const all = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()))
    return all.flat().map(({ url }) => url.split('/').pop()).sort()
  })

async function compiles(page) {
  const playground = new Playground(page)
  await playground.paste(glsl)
  await expect(playground.code).toContainText('EXP_IEEE')
}

test('under a sub-path, the site installs, and reloads with its server gone', async ({ page, serve }) => {
  const files = folder('dist/site')
  const server = await serve((request, response) => {
    if (!request.url.startsWith('/tools/gpu/')) return response.writeHead(404).end()
    request.url = request.url.slice('/tools/gpu'.length)
    files(request, response)
  })
  await page.goto(`${server.url}tools/gpu/`)
  await cached(page)
  const devtools = await page.context().newCDPSession(page)
  const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors')
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([])
  server.stop()
  await page.reload()
  await compiles(page)
})

test('a new release replaces the cached one whole', async ({ page, serve }, { outputDir }) => {
  // The second build has another compiler, by an empty Zstandard frame, and so other scripts.
  const next = release()
  delete next['service-worker.js']
  function change(kind, edit) {
    const old = Object.keys(next).find((name) => name.replace(/-\w+/, '') === kind)
    const content = edit(next[old])
    delete next[old]
    next[hashedName(kind, content)] = content
    return [old, hashedName(kind, content)]
  }
  const wasm = change('slotwise.wasm.zst', (bytes) => Buffer.concat([bytes, Buffer.from([0x50, 0x2a, 0x4d, 0x18, 0, 0, 0, 0])]))
  const script = change('page.js', (text) => String(text).replace(...wasm))
  next['index.html'] = String(next['index.html']).replace(...script)
  writeSite(outputDir, next)

  let files = folder('dist/site')
  const server = await serve((request, response) => files(request, response))
  await page.goto(server.url)
  await cached(page)
  expect(await cachedFiles(page)).toContain(wasm[0])

  files = folder(outputDir)
  await page.reload()
  await expect.poll(() => cachedFiles(page), { timeout: 45_000 }).toEqual(Object.keys(next).sort())
  server.stop()
  await page.reload()
  await compiles(page)
  const loaded = (await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name))).join()
  for (const [before, after] of [wasm, script]) {
    expect(loaded).toContain(after)
    expect(loaded).not.toContain(before)
  }
})

test('the single file runs from file://, with no request', async ({ page }) => {
  const requests = []
  page.on('request', (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()))
  const url = pathToFileURL('dist/slotwise.html').href
  await page.goto(url)
  await compiles(page)
  expect(requests).toEqual([url])
})

test('loading shows progress, and a browser without WebAssembly is told why', async ({ page, serve }) => {
  let proceed
  const files = folder('dist/site')
  const site = await serve((request, response) => {
    if (!request.url.includes('.wasm')) return files(request, response)
    const wasm = readFileSync(`dist/site${request.url}`)
    response.write(wasm.subarray(0, wasm.length / 2))
    proceed = () => response.end(wasm.subarray(wasm.length / 2))
  })
  await page.goto(site.url)
  await expect(page.getByRole('progressbar', { name: 'Loading the compiler' })).toHaveAttribute('value', /^0\.\d/)
  proceed()
  await expect(page.getByRole('progressbar')).toBeHidden()

  await page.addInitScript(() => delete window.WebAssembly)
  await page.reload()
  await expect(page.getByRole('alert')).toContainText('this browser lacks WebAssembly')
})

test('the site and the single file are within their size budgets', () => {
  expect(Object.values(release()).reduce((sum, content) => sum + gzipSync(content).length, 0)).toBeLessThanOrEqual(3_500_000)
  expect(statSync('dist/slotwise.html').size).toBeLessThanOrEqual(5_000_000)
})
