// Shows the rows that wasm/service/listing wrote, keeping only those near the viewport of a
// long listing in the document.
import { lineOf, type Highlight, type Lines } from './highlight.js'

/** The first line of a listing. */
interface Header {
  label: string
  /** The row of column names, as HTML. */
  head: string
  /** The relative width of each slot of a schedule. */
  columns: number[] | null
  rowHeight: number
  /** The row where the interest starts. */
  start: number
  glossary: Record<string, string> | null
}

/** The cell that the user chose; state.Pick reads it. */
export interface Pick {
  place: string
  text: string
  why: string
  line: number
  ports: unknown
  words: { word: string; meaning: string }[]
}

const chunkRows = 16
const margin = 120
/** Up to this length, a listing is completed when idle, so that the browser can search it. */
const shortRows = 1200
const idleDelay = 150

export class Listing {
  private readonly grid = document.createElement('div')
  private readonly head = document.createElement('div')
  private readonly body = document.createElement('div')
  private readonly chunks: { element: HTMLElement; html: string }[] = []
  private header?: Header
  private rows: string[] = []
  private identity = ''
  private active?: { row: number; column: number; cell: Element }
  private idle?: number

  constructor(
    parent: HTMLElement,
    private readonly highlight?: Highlight,
    private readonly onPick?: (pick: Pick) => void,
  ) {
    const { grid } = this
    Object.assign(grid, { role: 'grid', tabIndex: 0, className: 'listing', ariaReadOnly: 'true' })
    this.head.className = 'head'
    this.body.className = 'body'
    grid.append(this.head, this.body)
    parent.append(grid)
    grid.addEventListener('scroll', () => this.fill(), { passive: true })
    grid.addEventListener('mouseover', (event) => this.describe(event.target as HTMLElement))
    grid.addEventListener('click', (event) => this.click(event.target as Element))
    grid.addEventListener('keydown', (event) => this.key(event))
    new ResizeObserver(() => requestAnimationFrame(() => this.fill())).observe(grid)
    highlight?.sides.push(this)
  }

  /** Listings of one identity are versions of each other, and keep the scroll position. */
  show(text: string, identity: string) {
    const [first, ...rows] = text.split('\n')
    this.header = first ? JSON.parse(first) : undefined
    this.rows = rows
    this.deactivate()
    const count = Math.ceil(rows.length / chunkRows)
    for (const { element } of this.chunks.splice(identity === this.identity ? count : 0)) element.remove()
    const fresh = identity !== this.identity
    if (fresh) this.grid.scrollTo(0, 0)
    this.identity = identity
    this.grid.hidden = !this.header
    if (!this.header) return

    const { label, head, columns, rowHeight, start } = this.header
    this.grid.ariaLabel = label
    this.grid.ariaRowCount = String(rows.length + (head ? 1 : 0))
    this.grid.classList.toggle('slots', columns !== null)
    if (columns) {
      const least = columns.map((width) => Math.max(62, 3.5 * width))
      this.grid.style.setProperty('--columns', `42px ${columns.map((width, i) => `minmax(${least[i]}px, ${width}fr)`).join(' ')}`)
      this.grid.style.setProperty('--least', `${least.reduce((a, b) => a + b, 42)}px`)
    }
    this.head.innerHTML = head
    for (let i = this.chunks.length; i < count; i++) {
      const element = this.body.appendChild(document.createElement('div'))
      element.style.height = `${Math.min(chunkRows, rows.length - i * chunkRows) * rowHeight}px`
      this.chunks.push({ element, html: '' })
    }
    if (fresh && start > 0) this.grid.scrollTop = start * rowHeight + 4
    this.fill(true)
  }

  reveal([first, last]: Lines) {
    const within = (line: number) => line >= first && line <= last
    const view = this.grid.getBoundingClientRect()
    for (const element of this.grid.querySelectorAll('[data-line]')) {
      if (!within(lineOf(element)?.[0] ?? 0)) continue
      const { top, bottom } = element.getBoundingClientRect()
      if (top >= view.top && bottom <= view.bottom) return
    }
    const row = this.rows.findIndex((html) => [...html.matchAll(/ data-line="(\d+)"/g)].some((match) => within(Number(match[1]))))
    if (row >= 0) this.scrollTo(this.row(row), view.height / 3)
  }

  private html(chunk: number) {
    return this.rows.slice(chunk * chunkRows, (chunk + 1) * chunkRows).join('')
  }

  private set(index: number, html: string, height?: number) {
    const chunk = this.chunks[index]
    if (!chunk || chunk.html === html) return false
    chunk.html = chunk.element.innerHTML = html
    chunk.element.style.height = html ? '' : `${height}px`
    this.highlight?.paint(chunk.element)
    return true
  }

  /** Fills the chunks in view, and empties the others if they are outdated or too many. */
  private fill(changed = false): void {
    const [top, bottom] = [this.grid.scrollTop - margin, this.grid.scrollTop + this.grid.clientHeight + margin]
    const boxes = this.chunks.map(({ element }) => [element.offsetTop, element.offsetHeight] as const)
    const short = this.rows.length <= shortRows
    const activeChunk = Math.floor((this.active?.row ?? -1) / chunkRows)
    let grew = false
    boxes.forEach(([start, height], i) => {
      if (start + height >= top && start <= bottom) grew = (height > 0 && this.set(i, this.html(i))) || grew
      else if (changed || (!short && i !== activeChunk)) this.set(i, '', height)
    })
    // Real rows may be lower than their estimate, which brings more into view.
    if (grew) return this.fill()
    clearTimeout(this.idle)
    if (short) this.idle = window.setTimeout(() => this.complete(), idleDelay)
  }

  private complete() {
    const missing = this.chunks.findIndex((chunk) => !chunk.html)
    if (missing < 0) return
    for (const i of [missing, missing + 1]) this.set(i, this.html(i))
    this.idle = window.setTimeout(() => this.complete(), 16)
  }

  private row(index: number) {
    const chunk = Math.floor(index / chunkRows)
    this.set(chunk, this.html(chunk))
    return this.chunks[chunk]?.element.children[index % chunkRows] as HTMLElement
  }

  /** Unlike scrollIntoView, this never moves a page that embeds us. */
  private scrollTo(element: HTMLElement, gap: number) {
    const { grid } = this
    const top = element.offsetTop - this.head.offsetHeight - gap
    const bottom = element.offsetTop + element.offsetHeight + gap - grid.clientHeight
    grid.scrollTop = Math.min(top, Math.max(bottom, grid.scrollTop))
    grid.scrollLeft = Math.min(element.offsetLeft, Math.max(element.offsetLeft + element.offsetWidth - grid.clientWidth, grid.scrollLeft))
    this.fill()
  }

  private meaning(word: Element) {
    const glossary = this.header?.glossary ?? {}
    return Object.hasOwn(glossary, word.textContent) ? glossary[word.textContent] : undefined
  }

  private describe(target: HTMLElement) {
    const meaning = target.tagName === 'SPAN' && this.meaning(target)
    if (meaning) target.title = meaning
  }

  private click(target: Element) {
    const cell = target.closest('[role=gridcell]')
    const row = cell?.parentElement
    const chunk = this.chunks.findIndex(({ element }) => element === row?.parentElement)
    if (!cell || !row?.parentElement || chunk < 0) return
    const index = chunk * chunkRows + [...row.parentElement.children].indexOf(row)
    this.activate(index, [...row.querySelectorAll('[role=gridcell]')].indexOf(cell))
  }

  private key(event: KeyboardEvent) {
    const page = Math.floor(this.grid.clientHeight / (this.header?.rowHeight ?? 1))
    const all = this.rows.length
    const steps: Record<string, [number, number]> = {
      ArrowUp: [-1, 0], ArrowDown: [1, 0], PageUp: [-page, 0], PageDown: [page, 0], Home: [-all, 0], End: [all, 0],
      // In plain text these two keys scroll.
      ...(this.header?.columns ? { ArrowLeft: [0, -1], ArrowRight: [0, 1] } : {}),
    }
    const step = steps[event.key]
    if (!step || all === 0 || event.altKey) return
    event.preventDefault()
    const { row, column } = this.active ?? { row: -1, column: 0 }
    const cell = this.activate(Math.max(0, Math.min(all - 1, row + step[0])), Math.max(0, column + step[1]))
    if (cell) this.scrollTo(cell, 0)
  }

  private deactivate() {
    this.active?.cell.removeAttribute('id')
    this.active?.cell.classList.remove('active')
    this.grid.removeAttribute('aria-activedescendant')
    this.active = undefined
  }

  private activate(index: number, column: number) {
    const row = this.row(index)
    const cells = row.querySelectorAll<HTMLElement>('[role=gridcell]')
    if (cells.length > 1) column = Math.min(column, cells.length - 1)
    const cell = cells[column] ?? cells[0]
    if (!cell) return
    this.deactivate()
    this.active = { row: index, column, cell }
    cell.id = `${this.grid.parentElement?.id}-${index}-${column}`
    cell.classList.add('active')
    this.grid.setAttribute('aria-activedescendant', cell.id)
    this.highlight?.select(lineOf(cell), this)
    this.onPick?.({
      place: cell.dataset.place ?? '',
      text: cell.classList.contains('empty') ? '' : cell.textContent,
      why: cell.title,
      line: lineOf(cell)?.[0] ?? 0,
      ports: JSON.parse(row.dataset.ports ?? 'null'),
      words: [...cell.querySelectorAll('span')].map((word) => ({ word: word.textContent, meaning: this.meaning(word) ?? '' })),
    })
    return cell
  }
}
