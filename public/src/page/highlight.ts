/** Source lines, first to last. */
export type Lines = readonly [number, number]

export interface Side {
  light?(lines: Lines | undefined): void
  /** Scrolls to lines that the user selected on the other side. */
  reveal(lines: Lines): void
}

/** The source line that an element of the output came from. */
export function lineOf(target: EventTarget | null | undefined): Lines | undefined {
  const line = Number((target as Element | null)?.closest('[data-line]')?.getAttribute('data-line'))
  return line ? [line, line] : undefined
}

/** Lights the same source lines in the editor and in the output. Hovering wins over selecting. */
export class Highlight {
  readonly sides: Side[] = []
  private hovered?: Lines
  private selected?: Lines

  constructor(private readonly outputs: HTMLElement[]) {
    for (const output of outputs) {
      output.addEventListener('mouseover', (event) => this.hover(lineOf(event.target)))
      output.addEventListener('mouseleave', () => this.hover(undefined))
      output.addEventListener('click', (event) => {
        if (event.target instanceof SVGElement) this.select(lineOf(event.target))
      })
    }
  }

  hover(lines: Lines | undefined) {
    if (String(lines) === String(this.hovered)) return
    this.hovered = lines
    this.update()
  }

  select(lines: Lines | undefined, from?: Side) {
    if (String(lines) === String(this.selected) && !this.hovered) return
    this.hovered = undefined
    this.selected = lines
    for (const side of this.sides) if (lines && side !== from) side.reveal(lines)
    this.update()
  }

  /** Lights the elements under root, which may be new. */
  paint(root: Element) {
    const [first, last] = this.hovered ?? this.selected ?? [0, 0]
    for (const element of root.querySelectorAll('[data-line]')) {
      const line = Number(element.getAttribute('data-line'))
      element.classList.toggle('lit', line >= first && line <= last)
    }
  }

  private update() {
    for (const output of this.outputs) this.paint(output)
    for (const side of this.sides) side.light?.(this.hovered ?? this.selected)
  }
}
