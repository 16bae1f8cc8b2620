import js from '@eslint/js'
import { defineConfig, globalIgnores } from 'eslint/config'
import globals from 'globals'
import typescript from 'typescript-eslint'

export default defineConfig(
  globalIgnores(['build', 'dist', 'test-results', 'playwright-report', 'wasm_exec.js']),
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { rules: { eqeqeq: 'error', 'no-eval': 'error', 'prefer-const': 'error' } },
  // Playwright reads a fixture's needs from its first parameter's pattern.
  { files: ['playwright/**'], rules: { 'no-empty-pattern': ['error', { allowObjectPatternsAsParameters: true }] } },
)
