import { attributes, type Embedding, type ToElement, type ToFrame } from './messages.js'

// Important rules of a shadow tree beat every rule of the page around it.
const style = `
  :host { display: block; position: relative; margin-block: 1em }
  :host([hidden]) { display: none }
  pre { margin: 0; padding: .75em; overflow: auto; font: 13px/20px ui-monospace, monospace }
  ::slotted(iframe) {
    all: initial !important; display: block !important; box-sizing: border-box !important;
    width: 100% !important; height: var(--slotwise-height) !important;
    border: 1px solid #8886 !important; border-radius: 8px !important;
  }
  pre ~ slot::slotted(iframe) {
    position: absolute !important; inset: 0 !important; height: 100% !important; opacity: 0 !important;
    pointer-events: none !important;
  }`

/** Drops the blank lines and the indentation that the text has only for the sake of its HTML. */
function dedent(text: string) {
  const lines = text.replace(/^\s*\n/, '').trimEnd().split('\n')
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity)
  return lines.map((line) => line.slice(indent)).join('\n')
}

/** Defines <slotwise-playground>, which shows the playground at the URL `site`. */
export function defineElement(site: URL) {
  if (customElements.get('slotwise-playground')) return
  const sheet = new CSSStyleSheet()
  sheet.replaceSync(style)

  class Playground extends HTMLElement {
    static observedAttributes = attributes
    private readonly frame = document.createElement('iframe')
    private readonly plain = document.createElement('pre')
    private readonly frameSlot = document.createElement('slot')
    private readonly root = this.attachShadow({ mode: 'open' })
    private readonly visibility = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && this.load(),
      { rootMargin: '100px' },
    )
    // The parser, or a framework, may add the text after the element.
    private readonly text = new MutationObserver(() => this.update())
    private shown = ''
    private listening = false

    connectedCallback() {
      this.frame.slot = this.frameSlot.name = 'frame'
      this.root.adoptedStyleSheets = [sheet]
      this.root.replaceChildren(this.plain, this.frameSlot)
      this.update()
      addEventListener('message', this.receive)
      this.text.observe(this, { childList: true, characterData: true, subtree: true })
      this.visibility.observe(this)
    }

    disconnectedCallback() {
      removeEventListener('message', this.receive)
      this.text.disconnect()
      this.visibility.disconnect()
      this.frame.remove()
      this.listening = false
    }

    attributeChangedCallback() {
      this.update()
    }

    private load() {
      this.visibility.disconnect()
      const url = new URL(this.getAttribute('site') ?? site, document.baseURI)
      url.searchParams.set('embed', 'element')
      this.frame.title = this.title || 'slotwise playground'
      this.frame.src = url.href
      // Outside the shadow tree, frames can find each other and share one download.
      this.append(this.frame)
    }

    private update() {
      const embedding: Embedding = { source: dedent(this.textContent ?? '') }
      for (const name of attributes) embedding[name] = this.getAttribute(name) ?? undefined
      this.plain.textContent = embedding.source
      if (this.frame.src && !this.frame.parentNode && this.isConnected && this.listening) {
        // Setting textContent took the frame away.
        this.listening = false
        this.append(this.frame)
      }
      if (!this.listening || JSON.stringify(embedding) === this.shown) return
      this.shown = JSON.stringify(embedding)
      const message: ToFrame = { slotwise: 'show', embedding }
      const { origin, protocol } = new URL(this.frame.src)
      this.frame.contentWindow?.postMessage(message, protocol === 'file:' ? '*' : origin)
    }

    private readonly receive = ({ source, data }: MessageEvent<ToElement | undefined>) => {
      if (!source || source !== this.frame.contentWindow) return
      if (data?.slotwise === 'waiting') {
        this.listening = true
        this.shown = ''
        this.update()
      } else if (data?.slotwise === 'height') {
        this.frameSlot.style.setProperty('--slotwise-height', `${Number(data.height) + 2}px`)
        this.plain.remove()
      }
    }
  }
  customElements.define('slotwise-playground', Playground)
}
