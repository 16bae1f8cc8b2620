import { decompress } from 'fzstd'
import type { Spawn } from '../api/messages.js'

/** How one form of the playground, the site or the single file, gets its parts. */
export interface Edition {
  /** Gets the WebAssembly, packed with Zstandard. */
  open(): Promise<Uint8Array>
  spawn(): Spawn
  /** The URL of embed.js, where there is one. */
  embedScript: string
}

const sharedKey = `slotwiseModule ${location.pathname}`

function requireFeatures() {
  const features = {
    WebAssembly: typeof WebAssembly === 'object',
    'Web Workers': typeof Worker === 'function',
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

const download = async (edition: Edition) => WebAssembly.compile(decompress(await edition.open()) as Uint8Array<ArrayBuffer>)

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
