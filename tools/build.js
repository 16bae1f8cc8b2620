// Builds dist/: `node tools/build.js site` for the static site alone, `package` for the
// single file and the npm package's files too.
import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import zstd from '@bokuweb/zstd-wasm'
import { buildSync } from 'esbuild'
import { marked } from 'marked'
import { notices } from './notices.js'
import { hashedName, writeSite } from './site.js'

process.chdir(fileURLToPath(new URL('..', import.meta.url)))

/** @param {string[]} args */
function go(...args) {
  const env = { ...process.env, GOOS: 'js', GOARCH: 'wasm' }
  return execFileSync('go', args, { env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim()
}

/** @param {string} path @param {string | Buffer} content */
function write(path, content) {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, content)
}

/**
 * @param {string} entry a file under public/
 * @param {Record<string, unknown>} constants values for the names in public/src/build.d.ts
 * @param {import('esbuild').BuildOptions} options
 */
function bundle(entry, constants = {}, options = {}) {
  const { outputFiles } = buildSync({
    entryPoints: [join('public', entry)],
    bundle: true,
    minify: true,
    loader: { '.svg': 'dataurl' },
    target: ['chrome123', 'firefox125', 'safari17.5'],
    alias: { 'go-loader': './wasm_exec.js' },
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
    ...options,
    write: false,
  })
  return outputFiles.map((file) => file.text).join('')
}

/** The script that Vugu would eval. It needs sloppy mode, so it goes before the bundle. */
function vuguRenderer() {
  const vugu = go('list', '-m', '-f', '{{.Dir}}', 'github.com/vugu/vugu')
  const source = readFileSync(join(vugu, 'domrender/renderer-js-script.go'), 'utf8')
  return `${JSON.parse(source.slice(source.indexOf('"')))};`
}

/** Fills the {{names}} of a page. @param {Record<string, string>} parts */
function page(parts, template = 'public/index.html') {
  return readFileSync(template, 'utf8').replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name] ?? '')
}

function buildSite() {
  const assets = { wasm: hashedName('slotwise.wasm.zst', packed), wasmSize: packed.length, worker: hashedName('worker.js', worker) }
  const main = bundle('src/page/site.ts', { ASSETS: assets }, withRenderer)
  const hashed = Object.entries({ 'slotwise.wasm.zst': packed, 'worker.js': worker, 'page.js': main, 'style.css': style })
  const index = page({
    policy: "script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; connect-src 'self'; manifest-src 'self'",
    head: `<link rel="icon" href="icon.svg">
<link rel="manifest" href="manifest.webmanifest">
<link rel="stylesheet" href="${hashedName('style.css', style)}">`,
    body: `<script src="${hashedName('page.js', main)}"></script>`,
  })
  const tour = marked.parse(readFileSync('docs/tour.md', 'utf8'), { async: false })
  rmSync('dist/site', { recursive: true, force: true })
  writeSite('dist/site', {
    ...Object.fromEntries(hashed.map(([name, content]) => [hashedName(name, content), content])),
    'index.html': index,
    'tour.html': page({ style: hashedName('style.css', style), article: tour }, 'public/tour.html'),
    'embed.js': bundle('src/embed/script.ts'),
    'icon.svg': icon,
    'licenses.txt': licenses,
    'manifest.webmanifest': readFileSync('public/manifest.webmanifest'),
  })
}

function buildSingleFile() {
  const main = bundle('src/page/single-file.ts', { WORKER_SOURCE: worker }, withRenderer)
  const digest = createHash('sha256').update(main).digest('base64')
  return page({
    policy: `script-src 'sha256-${digest}' 'wasm-unsafe-eval'; worker-src blob:`,
    head: `<link rel="icon" href="data:image/svg+xml;base64,${icon.toString('base64')}">\n<style>${style}</style>`,
    body: `<script type="application/zstd" id="wasm">${packed.toString('base64')}</script>\n<script>${main}</script>
<script type="text/plain" id="licenses">${licenses}</script>`,
  })
}

/** @param {string} singleFile */
function buildPackage(singleFile) {
  const module = /** @type {const} */ ({ format: 'esm', minify: false })
  rmSync('dist/package', { recursive: true, force: true })
  write('dist/package/slotwise.wasm', wasm)
  write('dist/package/licenses.txt', licenses)
  write('dist/package/slotwise.html', singleFile)
  write('dist/package/browser.js', bundle('src/api/browser.ts', { WORKER_SOURCE: worker }, module))
  write('dist/package/node.js', bundle('src/api/node.ts', {}, { ...module, platform: 'node' }))
  write('dist/package/node-worker.js', bundle('src/api/node-worker.ts', {}, { ...module, platform: 'node' }))
  write('dist/package/element.js', bundle('src/embed/package-element.ts', {}, module))
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tools/tsconfig.types.json'], { stdio: 'inherit' })
}

write('wasm_exec.js', readFileSync(join(go('env', 'GOROOT'), 'lib/wasm/wasm_exec.js')))
go('build', '-trimpath', '-buildvcs=false', '-ldflags=-s -w', '-o', 'build/slotwise.wasm', './wasm')

const withRenderer = { banner: { js: vuguRenderer() } }
const wasm = readFileSync('build/slotwise.wasm')
// The page unpacks this itself: it is a quarter smaller than gzip, and small on any host.
await zstd.init()
const packed = Buffer.from(zstd.compress(wasm, 19))
const worker = bundle('src/api/web-worker.ts')
const style = bundle('style/index.css')
const licenses = notices([go('env', 'GOROOT'), ...go('list', '-deps', '-f', '{{with .Module}}{{.Dir}}{{end}}', './wasm').split('\n')])
const icon = readFileSync('public/icon.svg')

buildSite()
if (process.argv[2] === 'package') {
  const singleFile = buildSingleFile()
  write('dist/slotwise.html', singleFile)
  buildPackage(singleFile)
}
