import type { Spawn } from '../api/messages.js'

/** How one form of the playground, the site or the single file, gets its parts. */
export interface Edition {
  /** Fetches the WebAssembly, and tells its size. */
  open(): { response: Promise<Response>; size: number }
  spawn(): Spawn
  /** The URL of embed.js, where there is one. */
  embedScript: string
}

const sharedKey = `slotwiseModule ${location.pathname}`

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

async function download(edition: Edition) {
  const { response, size } = edition.open()
  const { ok, status, body } = await response
  if (!ok || !body) throw new Error(`the compiler could not be fetched (status ${status}). Reload to try again.`)
  const progress = document.querySelector('progress')
  let received = 0
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      received += chunk.length
      if (progress) progress.value = received / size
      output.enqueue(chunk)
    },
  })
  // Not every static host knows this media type.
  const headers = { 'Content-Type': 'application/wasm' }
  return WebAssembly.compileStreaming(new Response(body.pipeThrough(counter), { headers }))
}

/** Finds the download of another playground on the same page. Only frames of our origin can be read. */
function siblingDownload(): Promise<WebAssembly.Module | undefined> | undefined {
  for (let i = 0; parent !== window && i < parent.length; i++) {
    try {
      const found = Reflect.get(parent[i] as Window, sharedKey)
      if (found) return found
    } catch {
      // This frame is of another origin.
    }
  }
}

export async function loadModule(edition: Edition): Promise<WebAssembly.Module> {
  requireFeatures()
  const shared = await siblingDownload()
  const module = shared ? Promise.resolve(shared) : download(edition)
  // Siblings must not wait for a frame that has failed or gone.
  const gone = new Promise((resolve) => addEventListener('pagehide', () => resolve(undefined)))
  Reflect.set(window, sharedKey, Promise.race([module.catch(() => undefined), gone]))
  return module
}
