// Uses slotwise as its users do: from outside the checkout, by the recipes in docs/.
// The git URLs give the last commit, not the working tree.
import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, example, folder, glsl, Playground, test as base } from './fixtures.js'

const tarball = resolve(`dist/slotwise-${JSON.parse(readFileSync('package.json', 'utf8')).version}.tgz`)
const repository = pathToFileURL(resolve('.')).href
const module = 'github.com/slotwise-gpu/slotwise'

const blocks = (page, language) =>
  [...readFileSync(`docs/${page}`, 'utf8').matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map((match) => match[1])
const installed = (program) => !spawnSync(program, ['--version']).error

const test = base.extend({
  project: async ({}, use) => {
    const cwd = mkdtempSync(join(tmpdir(), 'slotwise-'))
    const env = {
      ...process.env,
      GOBIN: cwd,
      GONOPROXY: module,
      GONOSUMDB: module,
      GIT_CONFIG_COUNT: '1',
      GIT_CONFIG_KEY_0: `url.${repository}.insteadOf`,
      GIT_CONFIG_VALUE_0: `https://${module}`,
    }
    const run = (program, ...args) => execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' })
    function write(name, text) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true })
      writeFileSync(join(cwd, name), text)
    }
    write('package.json', '{ "type": "module" }')
    await use({ cwd, run, write })
    rmSync(cwd, { recursive: true })
  },
})

for (const [name, from] of [['the tarball', tarball], ['a git URL', `git+${repository}`]]) {
  test(`npm installs ${name}, and it compiles in Node, with types`, ({ project: { run, write } }) => {
    run('npm', 'install', from)
    write('main.ts', blocks('scripting.md', 'js')[0])
    write('main.js', blocks('scripting.md', 'js')[0])
    expect(run('node', 'main.js')).toContain('SQRT')
    run(resolve('node_modules/.bin/tsc'), '--noEmit', '--strict', '--module', 'nodenext', 'main.ts')
  })
}

test('the API and the element work in Vite, built and in development', async ({ project: { cwd, run, write }, page, serve, expectedErrors }) => {
  expectedErrors.push('vite/dist/client') // it adds its script to every page, and ours refuses it
  run('npm', 'install', tarball, 'vite')
  write('index.html', `<!doctype html><link rel="icon" href="data:,"><script type="module" src="main.js"></script>
    <output></output><slotwise-playground>${glsl}</slotwise-playground>`)
  write('main.js', `import 'slotwise/element'\n${blocks('scripting.md', 'js')[0]}document.querySelector('output').append(result.asm)`)
  async function works(url) {
    await page.goto(url)
    await expect(page.locator('output')).toContainText('SQRT')
    await expect(new Playground(page.frameLocator('iframe')).code).toContainText('EXP_IEEE')
  }
  run('npx', 'vite', 'build')
  await works((await serve(folder(join(cwd, 'dist')))).url)

  const vite = spawn('node', ['node_modules/vite/bin/vite.js', '--host', '127.0.0.1'], { cwd, env: { ...process.env, NO_COLOR: '1', FORCE_COLOR: '0' } })
  try {
    let output = ''
    vite.stdout.on('data', (data) => (output += data))
    await expect.poll(() => output).toMatch(/http:\S+/)
    await works(output.match(/http:\S+/)[0])
  } finally {
    vite.kill()
    await once(vite, 'exit')
  }
})

test('go installs the command, and a program imports the compiler', ({ project: { run, write } }) => {
  const commit = execFileSync('git', ['rev-parse', 'HEAD'], { encoding: 'utf8' }).trim()
  write('a.frag', glsl)
  run('go', 'install', `${module}/cmd/slotwise@${commit}`)
  expect(run('./slotwise', 'compile', '--target', 'evergreen', 'a.frag')).toContain('EXP_IEEE')

  write('main.go', `package main
    import ("fmt"; "${module}/compiler")
    func main() {
      result, err := compiler.Compile([]byte(${JSON.stringify(glsl)}), compiler.Options{Target: "evergreen"})
      if err != nil { panic(err) }
      fmt.Print(result.Listing().Text)
    }`)
  run('go', 'mod', 'init', 'user')
  run('go', 'get', `${module}/compiler@${commit}`)
  expect(run('go', 'run', '.')).toContain('EXP_IEEE')
})

test('the budget example passes, and fails for a costlier shader', async ({ project: { cwd, run, write } }, { project }) => {
  const server = spawn('node', ['tools/serve.js', 'dist/site'], { env: { ...process.env, PORT: '0' } })
  try {
    const [url] = String(await once(server.stdout, 'data')).match(/http:\S+/)
    run('npm', 'install', '@playwright/test')
    write('playwright.config.js', `export default ${JSON.stringify({ testDir: cwd, use: { launchOptions: project.use.launchOptions } })}`)
    write('budget.spec.js', blocks('scripting.md', 'js')[1].replace('http://127.0.0.1:8080/', url))
    const check = () => spawnSync('npx', ['playwright', 'test'], { cwd, encoding: 'utf8', env: { PATH: process.env.PATH, HOME: process.env.HOME } }).stdout
    write('water.frag', glsl)
    expect(check()).toContain('1 passed')
    write('water.frag', example('pressure.frag'))
    expect(check()).toContain('toBeLessThanOrEqual')
  } finally {
    server.kill()
  }
})

const recipes = {
  node: ({ write }, block) => write('out/index.html', `<!doctype html>${block('html')}`),
  'sphinx-build'({ run, write }, block) {
    write('conf.py', block('python'))
    write('index.rst', `Title\n=====\n\n${block('rst')}`)
    run('sphinx-build', '.', 'out')
  },
  mkdocs({ run, write }, block) {
    write('mkdocs.yml', `site_name: Test\ntheme: { name: readthedocs, highlightjs: false }\n${block('yaml')}`)
    write('docs/index.md', block('markdown'))
    run('mkdocs', 'build', '--site-dir', 'out')
  },
}

for (const [program, build] of Object.entries(recipes)) {
  test(`the embedding recipe for ${program === 'node' ? 'plain HTML' : program}`, async ({ project, page, serve, site, expectedErrors }) => {
    if (program === 'mkdocs') expectedErrors.push('404', 'jQuery') // Debian packages its theme without these
    test.skip(!installed(program), `${program} is not installed`)
    build(project, (language) => blocks('embedding.md', language)[0].replace('https://example.org/slotwise/', site.url))
    project.write('out/favicon.ico', '')
    await page.goto((await serve(folder(join(project.cwd, 'out')))).url)
    const playground = new Playground(page.frameLocator('iframe'))
    await expect(playground.code).toContainText('SQRT')
    await expect(playground.target).toHaveValue('cayman')
  })
}

test('the single file compiles in Firefox', ({ project: { run, write } }) => {
  const firefox = ['firefox', 'firefox-esr'].find(installed)
  test.skip(!firefox, 'Firefox is not installed')
  // Playwright drives only its own build of Firefox.
  run('npm', 'install', 'puppeteer-core@24')
  write('main.js', `import puppeteer from 'puppeteer-core'
    const browser = await puppeteer.launch({ browser: 'firefox', executablePath: process.argv[2] })
    try {
      const page = await browser.newPage()
      await page.goto(process.argv[3])
      async function shows(text) {
        for (let tries = 0; !(await page.evaluate(() => document.querySelector('[role=tabpanel]')?.textContent))?.includes(text); tries++) {
          if (tries > 300) throw new Error('no ' + text)
          await new Promise((resolve) => setTimeout(resolve, 200))
        }
      }
      await shows('EXPORT')
      await page.evaluate(() => document.querySelector('[aria-label=Source]').focus())
      await page.keyboard.down('Control'); await page.keyboard.press('a'); await page.keyboard.up('Control')
      await page.keyboard.type('void main() { gl_FragColor = cos(gl_FragCoord); }')
      await shows('COS')
      console.log('compiled')
    } finally {
      await browser.close()
    }`)
  expect(run('node', 'main.js', run('which', firefox).trim(), pathToFileURL('dist/slotwise.html').href)).toContain('compiled')
})
