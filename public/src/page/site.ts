import { webWorkers } from '../api/spawn.js'
import { start } from './start.js'

const started = start({
  open: () => ({ response: fetch(ASSETS.wasm), size: ASSETS.wasmSize }),
  spawn: () => webWorkers(ASSETS.worker),
  embedScript: new URL('embed.js', location.href).href,
})

if (!new URLSearchParams(location.search).has('embed')) {
  // Insecure origins and private windows have no service workers; the page works without.
  started.then(() => navigator.serviceWorker.register('service-worker.js')).catch(() => undefined)
}
