// Writes one release of the static site, with the service worker that caches it.
import { createHash } from 'node:crypto'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { buildSync } from 'esbuild'

/** @param {string | Buffer} content */
const digest = (content) => createHash('sha256').update(content).digest('hex').slice(0, 12)

/**
 * Names a file after its content, so that no cache can pair files of two releases.
 * @param {string} name @param {string | Buffer} content
 */
export function hashedName(name, content) {
  return name.replace('.', `-${digest(content)}.`)
}

/** @param {string} folder @param {Record<string, string | Buffer>} files */
export function writeSite(folder, files) {
  mkdirSync(folder, { recursive: true })
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content)
  const release = { id: digest(Object.values(files).map(digest).join()), files: Object.keys(files) }
  buildSync({
    entryPoints: [fileURLToPath(new URL('../public/src/service-worker.ts', import.meta.url))],
    outfile: join(folder, 'service-worker.js'),
    bundle: true,
    define: { RELEASE: JSON.stringify(release) },
  })
}
