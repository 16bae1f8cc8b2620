import 'go-loader'
import { connect } from '../api/compiler.js'
import type { Compiler } from '../api/types.js'
import { createHost } from './host.js'
import { loadModule, type Edition } from './load.js'

declare global {
  interface Window {
    /** The scripting API, for driving the playground headless. */
    slotwise: Promise<Compiler>
  }
}

function explain(problem: string) {
  const loading = document.getElementById('loading') as HTMLElement
  loading.hidden = false
  loading.querySelector('progress')?.remove()
  loading.querySelector('[role=alert]')?.replaceChildren(problem)
}

/** Loads and runs the page's Go program. Resolves once it runs, and never if it cannot. */
export function start(edition: Edition) {
  const loaded = loadModule(edition).then((module) => ({ module, spawn: edition.spawn() }))
  window.slotwise = loaded.then(({ module, spawn }) => connect(module, spawn, {}))
  window.slotwise.catch(() => undefined)

  async function run() {
    const { module, spawn } = await loaded
    Reflect.set(window, 'slotwiseHost', createHost(module, spawn, edition.embedScript))
    const go = new Go()
    const instance = await WebAssembly.instantiate(module, go.importObject)
    // Vugu evals its helper script as it starts, which a Content-Security-Policy forbids.
    // The build puts that script before this one instead.
    const original = Reflect.get(window, 'eval')
    Reflect.set(window, 'eval', () => undefined)
    const running = go.run(instance)
    Reflect.set(window, 'eval', original)
    void running.then(() => explain('The page has stopped, which is a bug. Your draft is saved: reload to go on.'))
  }

  return new Promise<void>((resolve) => {
    run().then(resolve, (error) => explain(`slotwise cannot start: ${error instanceof Error ? error.message : error}`))
  })
}
