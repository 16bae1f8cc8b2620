// The messages between <slotwise-playground> and the page in its frame. Each side accepts
// them from the other's window only.

export const attributes = ['target', 'language', 'stage', 'tab', 'regs', 'theme', 'readonly'] as const

export type Embedding = Partial<Record<(typeof attributes)[number], string>> & { source: string }

export type ToFrame = { slotwise: 'show'; embedding: Embedding }

export type ToElement = { slotwise: 'waiting' } | { slotwise: 'height'; height: number }
