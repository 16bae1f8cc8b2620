// Times the page on the corpus in SLOTWISE_DATA, and prints the figures of docs/playground.md.
import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Playground, test } from './fixtures.js'

const data = process.env.SLOTWISE_DATA ?? '../shared'
const corpus = join(data, 'corpus/glsl')
const files = existsSync(corpus) ? readdirSync(corpus, { recursive: true }).filter((name) => /\.(frag|vert)$/.test(name)).sort() : []
// EVERY=10 takes every tenth shader.
const sample = files.filter((_, i) => i % Number(process.env.EVERY ?? 1) === 0)
const read = (name) => readFileSync(join(corpus, name))
const quantile = (values, q) => values.toSorted((a, b) => a - b)[Math.floor(q * (values.length - 1))].toFixed(1)
const summary = (values) => `median ${quantile(values, 0.5)} ms, 90% ${quantile(values, 0.9)} ms, worst ${quantile(values, 1)} ms`

test.skip(files.length === 0, `there are no shaders in ${corpus}`)

async function open(playground, name) {
  await playground.root.evaluate(() => localStorage.clear())
  await playground.root.locator('#file').setInputFiles({ name: name.split('/').pop(), mimeType: 'text/plain', buffer: read(name) })
  await playground.root.getByText(name.split('/').pop(), { exact: true }).last().waitFor()
  await playground.settled()
}

/** Resolves with the time from the next key to the end of the frame that paints its result. */
function timeNextKey() {
  const panel = document.querySelector('[role=tabpanel]')
  window.timing = new Promise((resolve) =>
    addEventListener('keydown', ({ timeStamp }) => {
      const observer = new MutationObserver(() => {
        if (panel.ariaBusy === 'true') return
        observer.disconnect()
        // A render happens just before a paint, and a message arrives after it.
        const { port1, port2 } = new MessageChannel()
        port1.onmessage = () => resolve(performance.now() - timeStamp)
        port2.postMessage(0)
      })
      // A new first line moves every instruction's source line, so the listing must change.
      observer.observe(document.getElementById('listing'), { childList: true, subtree: true })
      setTimeout(() => resolve(NaN), 10_000)
    }, { once: true, capture: true }),
  )
}

test('from an edit to the painted result', async ({ playground, page }) => {
  const times = []
  for (const name of sample) {
    await open(playground, name)
    await playground.editor.focus()
    await page.evaluate(timeNextKey)
    await page.keyboard.press('Enter')
    times.push(await page.evaluate(() => window.timing))
  }
  const timed = times.filter((time) => !Number.isNaN(time))
  console.log(`edit to paint, ${timed.length} of ${times.length} shaders: ${summary(timed)}`)
})

test('main-thread tasks with the largest shaders', async ({ playground, page }) => {
  const issue = (name) => page.evaluate(
    async (options) => (await (await window.slotwise).compile(options)).stats?.issue ?? 0,
    { source: String(read(name)), name, target: 'evergreen' },
  )
  const sized = []
  for (const name of files) sized.push({ name, text: read(name).length, code: await issue(name) })
  for (const measure of ['text', 'code']) {
    const { name } = sized.reduce((a, b) => (b[measure] > a[measure] ? b : a))
    await open(playground, name)
    await playground.editor.focus()
    await page.evaluate(() => {
      window.tasks = []
      window.watch ??= new PerformanceObserver((list) => window.tasks.push(...list.getEntries().map(({ duration }) => duration)))
      window.watch.observe({ type: 'longtask' })
    })
    for (const tab of ['Scheduled', 'Allocated']) {
      await playground.tab(tab)
      await playground.editor.focus()
      await page.keyboard.press('Enter')
      await page.keyboard.press('ArrowUp')
      await page.keyboard.type('// typing at ten keys a second', { delay: 100 })
      await playground.settled()
      for (const x of [300, 1000]) {
        await page.mouse.move(x, 700)
        for (let i = 0; i < 30; i++) await page.mouse.wheel(0, 500)
      }
    }
    console.log(`${name}, the largest in ${measure}: tasks over 50 ms: [${await page.evaluate(() => window.tasks)}]`)
  }
})

for (const target of ['evergreen', 'a630', 'nv50']) {
  test(`the scripting API beside native Mesa, on ${target}`, async ({ playground, page }) => {
    const repeat = 5
    const paths = sample.map((name) => join(corpus, name))
    const csv = execFileSync(join(data, 'peer/mesa-stats'), ['--target', target, '--repeat', String(repeat), ...paths], { encoding: 'utf8' })
    const [columns, ...rows] = csv.trim().split('\n').map((line) => line.split(','))
    const ours = sample.map(() => Infinity)
    await playground.settled()
    // Rounds over all files give the browser time to optimise the WebAssembly.
    for (let round = 0; round < repeat; round++) {
      const times = await page.evaluate(async (jobs) => {
        const [compiler, times, calls] = [await window.slotwise, [], 3] // one call is near the clock's resolution
        for (const job of jobs) {
          const start = performance.now()
          for (let i = 0; i < calls; i++) await compiler.compile(job)
          times.push((performance.now() - start) / calls)
        }
        return times
      }, sample.map((name) => ({ source: String(read(name)), name, target })))
      times.forEach((time, i) => (ours[i] = Math.min(ours[i], time)))
    }
    const logs = rows.flatMap((row, i) => (row[columns.indexOf('ok')] === '1' ? [Math.log((1000 * ours[i]) / row[columns.indexOf('compile_us')])] : []))
    console.log(`compile() over Mesa's time on ${target}, ${logs.length} shaders: ${Math.exp(logs.reduce((a, b) => a + b) / logs.length).toFixed(2)}`)
  })
}

test('a cold load', async ({ browser, site }) => {
  const times = []
  for (let i = 0; i < 7; i++) {
    const page = await browser.newPage()
    await page.addInitScript(() => {
      const look = () => (document.querySelector('[role=gridcell]') ? (window.shown = performance.now()) : requestAnimationFrame(look))
      look()
    })
    await page.goto(site.url)
    await new Playground(page).ready()
    times.push(await page.evaluate(() => window.shown))
    await page.close()
  }
  console.log(`cold load to first result: ${summary(times)}`)
})
