// Keeps one whole release for offline use. Scripts and WebAssembly are named after their
// content, so a page only ever loads the files of its own release.

// TypeScript cannot load a worker's types beside a window's.
type Lifetime = { waitUntil(work: Promise<unknown>): void }
type Fetching = { request: Request; respondWith(response: Promise<Response>): void }
const worker = self as unknown as {
  registration: ServiceWorkerRegistration
  clients: { claim(): Promise<void> }
  skipWaiting(): Promise<void>
  addEventListener(type: 'install' | 'activate', listener: (event: Lifetime) => void): void
  addEventListener(type: 'fetch', listener: (event: Fetching) => void): void
}

const { scope } = worker.registration
const prefix = `slotwise ${scope} `
const cacheName = prefix + RELEASE.id
const networkPatience = 3000

async function install() {
  const cache = await caches.open(cacheName)
  await cache.addAll(RELEASE.files.map((file) => new Request(file, { cache: 'no-cache' })))
  const index = await (await cache.match('index.html'))?.text()
  if (!RELEASE.files.some((file) => file.endsWith('.js') && index?.includes(`src="${file}"`))) {
    await caches.delete(cacheName)
    throw new Error('index.html is of another release')
  }
  await worker.skipWaiting()
}

async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName)
  await Promise.all(others.map((name) => caches.delete(name)))
  await worker.clients.claim()
}

async function cached(file: string, request: Request) {
  return (await caches.match(file, { cacheName })) ?? fetch(request)
}

/** For the files whose name stays while their content changes. */
async function freshOrCached(file: string, request: Request) {
  const fresh = await Promise.race([
    fetch(request, { cache: 'no-cache' }).catch(() => undefined),
    new Promise<undefined>((resolve) => setTimeout(resolve, networkPatience)),
  ])
  return fresh?.ok ? fresh : cached(file, request)
}

worker.addEventListener('install', (event) => event.waitUntil(install()))
worker.addEventListener('activate', (event) => event.waitUntil(activate()))
worker.addEventListener('fetch', (event) => {
  const { origin, pathname } = new URL(event.request.url)
  if (!(origin + pathname).startsWith(scope)) return
  const file = (origin + pathname).slice(scope.length) || 'index.html'
  if (!RELEASE.files.includes(file)) return
  event.respondWith((file.endsWith('.html') || file === 'embed.js' ? freshOrCached : cached)(file, event.request))
})

export {}
