// The library's scripts for these shells break a name at its colon, as in `ollama/qwen3:8b`. Its script for bash also
// runs the typed line through `eval`, and needs the bash-completion package. These two use the library's protocol.

/** `$2` is the part of the word that bash replaces. */
const BASH = `_dragoman() {
  local line=\${COMP_LINE:0:COMP_POINT} words word name rest
  IFS=$' \\t\\n' read -rd '' -a words <<< "$line"
  [[ $line == *[[:space:]] ]] && words+=("")
  word=\${words[\${#words[@]} - 1]}
  word=\${word#-*=}
  COMPREPLY=()
  while IFS=$'\\t' read -r name rest; do
    [[ $name == :* ]] || COMPREPLY+=("\${name#"\${word%"$2"}"}")
  done < <(dragoman complete -- "\${words[@]:1}" 2>/dev/null)
}
complete -o default -F _dragoman dragoman`;

const ZSH = `#compdef dragoman
_dragoman() {
  local -a lines
  lines=(\${(f)"$(dragoman complete -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if [[ $lines[-1] == :0 ]]; then _files; return; fi
  lines=(\${\${\${\${lines:#:*}//:/\\\\:}%$'\\t'}/$'\\t'/:})
  compset -P '-*='
  _describe name lines
}
if [[ $funcstack[1] == _dragoman ]]; then _dragoman; else compdef _dragoman dragoman; fi`;

export const OWN_SCRIPTS: Partial<Record<string, string>> = { bash: BASH, zsh: ZSH };

/**
 * Follows the library's script, which evaluates the line with only its straight quotes escaped. PowerShell takes a curly
 * apostrophe for a quote too, so the rest of a pasted prompt would run.
 */
export const POWERSHELL_GUARD = `Register-ArgumentCompleter -Native -CommandName dragoman -ScriptBlock {
  param($word, $command, $cursor)
  $line = "$($command.CommandElements)" -replace '[\\u2018-\\u201B]', "'"
  & $__dragomanCompleterBlock $word @{ CommandElements = $line } $cursor
}`;
