import { defaultKeymap, history, historyKeymap } from '@codemirror/commands'
import { bracketMatching, indentUnit } from '@codemirror/language'
import { setDiagnostics } from '@codemirror/lint'
import { searchKeymap } from '@codemirror/search'
import { EditorState, RangeSet, StateEffect, StateField, type Text } from '@codemirror/state'
import { Decoration, EditorView, gutter, GutterMarker, keymap, lineNumbers, placeholder, type ViewUpdate } from '@codemirror/view'
import type { Diagnostic } from '../api/types.js'
import type { Highlight, Lines } from './highlight.js'
import { syntax } from './syntax.js'

/** What the compiler says about the text; state.Marks writes it. */
interface Marks {
  diagnostics: Diagnostic[] | null
  /** Instructions by source line, from line 0. */
  costs: number[] | null
}

class Cost extends GutterMarker {
  constructor(
    readonly count: number,
    readonly heat: number,
  ) {
    super()
  }

  override eq(other: Cost) {
    return other.count === this.count && other.heat === this.heat
  }

  override toDOM() {
    const element = Object.assign(document.createElement('div'), {
      textContent: String(this.count),
      title: `This line became ${this.count} machine instruction${this.count === 1 ? '' : 's'}`,
    })
    element.style.setProperty('--heat', `${this.heat}%`)
    return element
  }
}

const setCosts = StateEffect.define<RangeSet<GutterMarker>>()
const costs = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update: (set, change) => change.effects.find((effect) => effect.is(setCosts))?.value ?? set.map(change.changes),
})

const setLit = StateEffect.define<number>()
const litLine = Decoration.line({ class: 'lit' })
const lit = StateField.define({
  create: () => Decoration.none,
  update(set, change) {
    const line = change.effects.find((effect) => effect.is(setLit))?.value
    if (line === undefined) return set.map(change.changes)
    return line > 0 && line <= change.newDoc.lines ? Decoration.set(litLine.range(change.newDoc.line(line).from)) : Decoration.none
  },
  provide: (field) => EditorView.decorations.from(field),
})

/** The compiler counts columns in characters, the editor in UTF-16 units. */
function offset(doc: Text, lineNumber: number, column: number) {
  const line = doc.line(Math.max(1, Math.min(lineNumber, doc.lines)))
  if (column < 1) return line.from + Math.max(0, line.text.search(/\S/))
  return line.from + [...line.text.slice(0, 2 * column)].slice(0, column - 1).join('').length
}

export class Editor {
  private readonly view: EditorView

  constructor(
    parent: HTMLElement,
    private readonly highlight: Highlight,
    private readonly onEdit: (text: string) => void,
  ) {
    const view = (this.view = new EditorView({ parent }))
    view.scrollDOM.tabIndex = -1
    parent.addEventListener('mousemove', ({ clientY }) => {
      const height = clientY - view.documentTop
      const block = view.lineBlockAtHeight(height)
      const { number } = view.state.doc.lineAt(block.from)
      highlight.hover(height <= block.bottom ? [number, number] : undefined)
    })
    parent.addEventListener('mouseleave', () => highlight.hover(undefined))
    highlight.sides.push(this)
  }

  /** Shows another document, with an undo history of its own. */
  open(doc: string, readOnly: boolean) {
    const extensions = [
      lineNumbers(),
      costs,
      gutter({ class: 'cm-costs', markers: (view) => view.state.field(costs) }),
      lit,
      syntax,
      EditorView.lineWrapping,
      history(),
      bracketMatching(),
      indentUnit.of('    '),
      placeholder('Paste GLSL, IR or SPIR-V assembly here, or drop a file.'),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      EditorState.readOnly.of(readOnly),
      EditorView.contentAttributes.of({ 'aria-label': 'Source', tabindex: '0' }),
      EditorView.updateListener.of((update) => this.changed(update)),
    ]
    this.view.setState(EditorState.create({ doc, extensions }))
    this.view.scrollDOM.scrollTo(0, 0)
    this.highlight.select(undefined)
  }

  mark(marks: Marks) {
    const { state } = this.view
    const underlines = (marks.diagnostics ?? [])
      .filter(({ line }) => line > 0)
      .map(({ line, column, message }) => {
        const from = offset(state.doc, line, column)
        const end = state.doc.lineAt(from).to
        const to = column < 1 ? end : (state.wordAt(from + 1 > end ? from : from + 1)?.to ?? Math.min(from + 1, end))
        return { from: from === end && from > state.doc.lineAt(from).from ? from - 1 : from, to, message, severity: 'error' as const }
      })
    const counts = (marks.costs ?? []).slice(0, state.doc.lines + 1)
    const most = counts.reduce((a, b, line) => (line > 0 ? Math.max(a, b) : a), 1)
    const markers = counts.flatMap((count, line) =>
      line > 0 && count > 0 ? [new Cost(count, Math.round((100 * count) / most)).range(state.doc.line(line).from)] : [],
    )
    this.view.dispatch(setDiagnostics(state, underlines), { effects: setCosts.of(RangeSet.of(markers)) })
  }

  moveTo(line: number, column: number) {
    this.view.dispatch({ selection: { anchor: offset(this.view.state.doc, line, column) }, scrollIntoView: true })
    this.view.focus()
  }

  light(lines: Lines | undefined) {
    // A selection of several lines shows by itself.
    this.view.dispatch({ effects: setLit.of(lines && lines[0] === lines[1] ? lines[0] : 0) })
  }

  reveal([line]: Lines) {
    const { scrollDOM, state } = this.view
    const { top, bottom } = this.view.lineBlockAt(offset(state.doc, line, 1))
    if (top < scrollDOM.scrollTop || bottom > scrollDOM.scrollTop + scrollDOM.clientHeight) scrollDOM.scrollTop = top - scrollDOM.clientHeight / 3
  }

  private changed({ docChanged, selectionSet, state }: ViewUpdate) {
    if (docChanged) this.onEdit(state.doc.toString())
    if (!selectionSet) return
    const { from, to } = state.selection.main
    this.highlight.select([state.doc.lineAt(from).number, state.doc.lineAt(to).number], this)
  }
}
