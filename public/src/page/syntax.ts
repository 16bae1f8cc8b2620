// Colours GLSL, the IR and SPIR-V assembly alike: they share the shapes of their tokens.
import { StreamLanguage, syntaxHighlighting } from '@codemirror/language'
import { classHighlighter } from '@lezer/highlight'

const keywords = new Set(
  `attribute break buffer case const continue default discard do else false flat for highp if in inout input invariant
  layout loop lowp mediump out output precise precision return shared struct switch texture true uniform var varying while`.split(/\s+/),
)
const type = /^(void|bool|u?int|float|[biu]?vec[234]|mat[234](x[234])?|[iu]?sampler\w+|[fiu](16|32)(x[234])?)$/

const language = StreamLanguage.define({
  startState: () => ({ inComment: false }),
  token(stream, state) {
    if (state.inComment || stream.match('/*')) {
      state.inComment = !stream.match(/^.*?\*\//)
      if (state.inComment) stream.skipToEnd()
      return 'comment'
    }
    if (stream.eatSpace()) return null
    const first = !stream.string.slice(0, Math.min(stream.pos, 200)).trim()
    if (stream.match(/^\/\/.*/) || (first && stream.match(/^; .*/))) return 'comment'
    if (stream.match(/^#\s*\w*/)) return 'meta'
    if (stream.match(/^%[\p{L}\p{N}_.]+/u)) return 'labelName'
    if (stream.match(/^(0x[\da-f]+|(\d+\.?\d*|\.\d+)(e[+-]?\d+)?)[uf]?/i)) return 'number'
    if (!stream.match(/^[\p{L}_][\p{L}\p{N}_]*/u)) {
      stream.next()
      return null
    }
    return keywords.has(stream.current()) ? 'keyword' : type.test(stream.current()) ? 'typeName' : null
  },
  languageData: { commentTokens: { line: '//' } },
})

export const syntax = [language, syntaxHighlighting(classHighlighter)]
