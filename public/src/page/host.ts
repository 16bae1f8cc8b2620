// What the page's Go program (wasm/page) asks of the browser, and the events that it gets back.
import { Lane } from '../api/lane.js'
import type { Reply, Spawn } from '../api/messages.js'
import type { ToElement, ToFrame } from '../embed/messages.js'
import { Editor } from './editor.js'
import { acceptFiles, download } from './files.js'
import { Highlight } from './highlight.js'
import { Listing } from './listing.js'

export type Emit = (event: string, text?: string, bytes?: Uint8Array) => void

const callTimeout = 20_000

const byId = (id: string) => document.getElementById(id) as HTMLElement

/** Fills the islands: elements that Vugu renders empty and then leaves alone. */
function mountIslands(emit: Emit) {
  const highlight = new Highlight([byId('listing'), byId('figure')])
  const editor = new Editor(byId('editor'), highlight, (text) => emit('edit', text))
  const listing = new Listing(byId('listing'), highlight, (pick) => emit('pick', JSON.stringify(pick)))
  const pinned = new Listing(byId('pinned-listing'))
  const canvas = byId('picture').appendChild(document.createElement('canvas'))
  byId('loading').hidden = true
  return { highlight, editor, listing, pinned, canvas }
}

function talkToElement(emit: Emit) {
  // Nothing that we post is private, so any page may hold the frame.
  const post = (message: ToElement) => parent.postMessage(message, '*')
  addEventListener('message', ({ source, data }: MessageEvent<ToFrame | undefined>) => {
    if (source !== parent || data?.slotwise !== 'show') return
    emit('embed', JSON.stringify(data.embedding))
    requestAnimationFrame(() => size.observe(document.body))
  })
  const size = new ResizeObserver(() => post({ slotwise: 'height', height: Math.ceil(document.body.getBoundingClientRect().height) }))
  post({ slotwise: 'waiting' })
}

export function createHost(compiler: WebAssembly.Module, spawn: Spawn, embedScript: string) {
  const lanes = [new Lane(compiler, spawn, callTimeout), new Lane(compiler, spawn, callTimeout)]
  let islands: ReturnType<typeof mountIslands>

  return {
    embedScript,
    download,

    /** Go calls this once, after its first render. */
    attach(listener: Emit) {
      // Go may be in the middle of the call that caused an event.
      const emit: Emit = (event, text = '', bytes) => queueMicrotask(() => listener(event, text, bytes))
      islands = mountIslands(emit)
      const embed = new URLSearchParams(location.search).get('embed')
      if (embed === null) acceptFiles(emit)
      if (embed === 'element') talkToElement(emit)
      addEventListener('hashchange', () => emit('link', location.hash.slice(1)))
    },

    call(lane: number, method: string, json: string, bytes: Uint8Array, done: (reply: Reply) => void) {
      void lanes[lane]?.call({ method, json, bytes }).then(done)
    },
    interrupt: (lane: number) => lanes[lane]?.interrupt(),

    copy(text: string, done: (copied: boolean) => void) {
      const write = async () => navigator.clipboard.writeText(text)
      write().then(() => done(true), () => done(false))
    },
    chooseFile: () => byId('file').click(),
    focus: (id: string) => queueMicrotask(() => byId(id).focus()),
    reveal: (line: number, column: number) => queueMicrotask(() => islands.editor.moveTo(line, column)),

    showBusy: () => byId('panel').setAttribute('aria-busy', 'true'),
    showSource: (text: string, readOnly: boolean) => islands.editor.open(text, readOnly),
    showMarks: (json: string) => islands.editor.mark(JSON.parse(json)),
    showListing: (rows: string, identity: string) => islands.listing.show(rows, identity),
    showPinned: (rows: string, identity: string) => islands.pinned.show(rows, identity),
    showFigure(svg: string) {
      byId('figure').innerHTML = svg
      islands.highlight.paint(byId('figure'))
    },
    showPicture(rgba: Uint8Array<ArrayBuffer>, size: number) {
      islands.canvas.width = islands.canvas.height = size
      if (size > 0) islands.canvas.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(rgba.buffer), size), 0, 0)
    },
    showTheme: (theme: string) => document.documentElement.setAttribute('data-theme', theme),
    // A share link can be longer than Vugu lets an attribute be.
    showLink: (url: string) => document.getElementById('full-link')?.setAttribute('href', url),
  }
}
