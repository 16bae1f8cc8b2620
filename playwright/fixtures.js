import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { test as base, expect } from '@playwright/test'
import sirv from 'sirv'

export { expect }

export const stages = ['Optimized', 'Allocated', 'Spill-lowered', 'Scheduled']

export const glsl = `#version 330
uniform float gain = 0.5;
in vec2 uv;
out vec4 color;
void main() {
    float root = sqrt(uv.x);
    float wave = exp2(root * gain);
    color = vec4(wave - 1.0, uv.y, 0.0, 1.0);
}
`

export const ir = `input uv: f32x2
output color: f32x4
func main() {
  %x = flog2 uv.x
  color = %x, uv.y, 0.0, 1.0
}
`

export const example = (file) => readFileSync(`ui/examples/shaders/${file}`, 'utf8')

/** Serves a folder as a plain static host does: nothing may be cached without asking. */
export const folder = (path) => sirv(path, { dev: true })

/** The page as a user knows it. `root` is a page or a frame. */
export class Playground {
  constructor(root) {
    this.root = root
    this.editor = root.getByRole('textbox', { name: 'Source' })
    this.target = root.getByRole('combobox', { name: 'Target' })
    this.cap = root.getByRole('spinbutton', { name: 'Register cap' })
    this.panel = root.getByRole('tabpanel')
    this.code = root.getByRole('grid').last()
    this.stats = root.getByRole('status', { name: 'Statistics' })
    this.notice = root.getByRole('status', { name: 'Notice' })
    this.explanation = root.getByRole('status', { name: 'Explanation' })
    this.problems = root.getByRole('alert')
  }

  button(name) {
    return this.root.getByRole('button', { name, exact: true })
  }

  /** Waits until the output is that of the text. */
  async settled() {
    await this.panel.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))))
    await expect(this.panel).toHaveAttribute('aria-busy', 'false')
  }

  async ready() {
    await expect(this.stats).toContainText('Issue slots')
    await this.settled()
  }

  async paste(text) {
    await this.editor.press('ControlOrMeta+a')
    await this.editor.evaluate((element, text) => {
      const clipboardData = new DataTransfer()
      clipboardData.setData('text/plain', text)
      element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }))
    }, text)
    await this.settled()
  }

  async tab(name) {
    await this.root.getByRole('tab', { name }).click()
    await this.settled()
  }

  async example(file) {
    await this.root.getByRole('combobox', { name: 'Examples' }).selectOption(file)
    await this.ready()
  }

  async menu(name, item) {
    await this.button(name).click()
    await this.root.getByRole('group', { name }).getByRole('button', { name: item }).first().click()
  }

  async copied(menu, item) {
    await this.root.evaluate(() => navigator.clipboard.writeText(''))
    await this.menu(menu, item)
    const read = () => this.root.evaluate(() => navigator.clipboard.readText())
    await expect.poll(read).not.toBe('')
    return read()
  }

  async downloaded(menu, item) {
    const [download] = await Promise.all([this.root.waitForEvent('download'), this.menu(menu, item)])
    return { name: download.suggestedFilename(), content: readFileSync(await download.path()) }
  }

  async stat(label) {
    return Number((await this.stats.innerText()).match(new RegExp(`${label} ([\\d,]+)`))[1].replaceAll(',', ''))
  }
}

export const test = base.extend({
  /** Messages that a test expects in the console; any other error fails it. */
  expectedErrors: async ({}, use) => use([]),

  context: async ({ context, expectedErrors }, use) => {
    const errors = []
    context.on('weberror', (event) => errors.push(String(event.error())))
    context.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
    await use(context)
    expect(errors.filter((text) => !expectedErrors.some((expected) => text.includes(expected)))).toEqual([])
  },

  /** Starts a server on loopback that records its requests. */
  serve: async ({}, use) => {
    const stops = []
    await use(async (handle) => {
      const requests = []
      const server = createServer((request, response) => {
        requests.push(request.url)
        handle(request, response)
      })
      await once(server.listen(0, '127.0.0.1'), 'listening')
      const stop = () => server.close().closeAllConnections()
      stops.push(stop)
      return { url: `http://127.0.0.1:${server.address().port}/`, requests, stop }
    })
    for (const stop of stops) stop()
  },

  site: async ({ serve }, use) => use(await serve(folder('dist/site'))),

  playground: async ({ page, site }, use) => {
    const playground = new Playground(page)
    await page.goto(site.url)
    await playground.ready()
    await use(playground)
  },
})
