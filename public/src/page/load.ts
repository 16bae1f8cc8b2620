import type { Spawn } from '../api/messages.js'

export type Program = 'compiler.wasm' | 'page.wasm'
export type Modules = Record<Program, WebAssembly.Module>

/** How one form of the playground, the site or the single file, gets its parts. */
export interface Edition {
  open(program: Program): { response: Promise<Response>; size: number }
  spawn(): Spawn
  /** The URL of embed.js, where there is one. */
  embedScript: string
}

const sharedKey = `slotwiseModules ${location.pathname}`

function requireFeatures() {
  const features = {
    WebAssembly: typeof WebAssembly === 'object',
    'Web Workers': typeof Worker === 'function',
    'compression streams': typeof DecompressionStream === 'function',
    popovers: 'popover' in HTMLElement.prototype,
    'the CSS function light-dark()': CSS.supports('color', 'light-dark(red, red)'),
  }
  const missing = Object.entries(features).flatMap(([name, present]) => (present ? [] : [name]))
  if (missing.length > 0) {
    throw new Error(
      `this browser lacks ${missing.join(' and ')}, or has it turned off. Chrome 123, Firefox 125, Safari 17.5 and later versions work.`,
    )
  }
}

async function download(edition: Edition): Promise<Modules> {
  const progress = document.querySelector('progress')
  let [received, total] = [0, 0]
  async function compile(program: Program) {
    const { response, size } = edition.open(program)
    total += size
    const { ok, status, body } = await response
    if (!ok || !body) throw new Error(`${program} could not be fetched (status ${status}). Reload to try again.`)
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, output) {
        received += chunk.length
        if (progress) progress.value = received / total
        output.enqueue(chunk)
      },
    })
    // Not every static host knows this media type.
    const headers = { 'Content-Type': 'application/wasm' }
    return WebAssembly.compileStreaming(new Response(body.pipeThrough(counter), { headers }))
  }
  const [compiler, page] = await Promise.all([compile('compiler.wasm'), compile('page.wasm')])
  return { 'compiler.wasm': compiler, 'page.wasm': page }
}

/** Finds the download of another playground on the same page. Only frames of our origin can be read. */
function siblingDownload(): Promise<Modules | undefined> | undefined {
  for (let i = 0; parent !== window && i < parent.length; i++) {
    try {
      const found = Reflect.get(parent[i] as Window, sharedKey)
      if (found) return found
    } catch {
      // This frame is of another origin.
    }
  }
}

export async function loadModules(edition: Edition): Promise<Modules> {
  requireFeatures()
  const shared = await siblingDownload()
  const modules = shared ? Promise.resolve(shared) : download(edition)
  // Siblings must not wait for a frame that has failed or gone.
  const gone = new Promise((resolve) => addEventListener('pagehide', () => resolve(undefined)))
  Reflect.set(window, sharedKey, Promise.race([modules.catch(() => undefined), gone]))
  return modules
}
