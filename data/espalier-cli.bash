# shellcheck shell=bash
# Bash completion for espalier-cli. Commands and options come from its --help, so none is left out.

# Offers those lines of standard input that begin with the word being typed.
_espalier_offer() {
  local line typed=${cur#[\"\']}
  while IFS= read -r line; do
    [[ $line == "${typed//\\/}"* ]] || continue
    [[ $cur == [\"\']* ]] || printf -v line %q "$line"
    COMPREPLY+=("$line")
  done
}

_espalier_keywords() {
  "${program[@]}" keyword list --json 2>/dev/null |
    sed -E 's/^\{"keyword":"(([^"\\]|\\.)*)".*/'"${1:-}"'\1/; s/\\(.)/\1/g'
}

_espalier_cli() {
  local cur prev words cword first=1 commands command help
  _init_completion -n : || return

  local program=("${words[0]/#\~/$HOME}")
  if [[ ${words[1]} == --archive ]]; then
    ((cword > 2)) || { _filedir; return; }
    program+=(--archive "${words[2]/#\~/$HOME}")
    first=3
  fi

  commands=$(LC_ALL=C "${program[0]}" --help | sed -nE 's/^  ([a-z]+( [a-z-]+)?) +[A-Z].*/\1/p')
  command=${words[first]}
  if ((cword == first)); then
    _espalier_offer < <(cut -d ' ' -f 1 <<<"$commands"$'\n--archive\n--help\n--version' | sort -u)
    return
  elif [[ $'\n'$commands == *$'\n'"$command "* ]]; then
    if ((cword == first + 1)); then
      _espalier_offer < <(awk -v group="$command" '$1 == group { print $2 }' <<<"$commands")
      return
    fi
    command+=" ${words[first + 1]}"
  fi

  # shellcheck disable=SC2086 # A command may be two words.
  help=$(LC_ALL=C "${program[0]}" $command --help 2>/dev/null)
  local takes
  takes=$(awk -F '[ =]+' -v option="$prev" '/^  --[a-z-]*=/ && $2 == option { print $3 }' <<<"$help")
  [[ -n $takes || $cur == -* ]] || takes=$(sed -n 2p <<<"$help" | sed 's/.*\[OPTION[^]]*\]//')

  case $takes in
    '') _espalier_offer < <(grep -oE '^  --[a-z-]+' <<<"$help" | cut -c 3-) ;;
    *'|'*) _espalier_offer <<<"${takes//|/$'\n'}" ;;
    *FILE* | *PATH*) _filedir ;;
    K | *KEYWORD* | *OLD* | *INTO*) _espalier_offer < <(_espalier_keywords) ;;
    *QUERY*)
      _espalier_offer < <(_espalier_keywords keyword: | grep -v '[ "()]'
        printf '%s\n' is:new is:described is:missing has:attachment)
      __ltrim_colon_completions "$cur"
      ;;
  esac
}

complete -F _espalier_cli espalier-cli
