// Gathers the licences of what the build bundles, which must travel with it.
import { readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'

const bundledPackages = /^node_modules\/(@codemirror\/|@lezer\/|@marijn\/|(crelt|fzstd|style-mod|w3c-keyname)$)/

/** @param {string[]} goFolders the toolchain's and the modules' */
export function notices(goFolders) {
  const npmFolders = Object.keys(JSON.parse(readFileSync('package-lock.json', 'utf8')).packages).filter((path) => bundledPackages.test(path))
  /** @type {Map<string, string[]>} */
  const names = new Map()
  for (const folder of new Set([...goFolders.filter((path) => path && path !== process.cwd()), ...npmFolders])) {
    for (const file of readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name))) {
      const text = readFileSync(join(folder, file), 'utf8')
      names.set(text, [...(names.get(text) ?? []), folder.startsWith('node_modules/') ? folder.slice('node_modules/'.length) : basename(folder)])
    }
  }
  return [`slotwise\n\n${readFileSync('LICENSE', 'utf8')}`, ...[...names].map(([text, list]) => `${list.join(', ')}\n\n${text}`)].join('\n----\n\n')
}
