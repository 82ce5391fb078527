# shellcheck shell=bash
# Completion for muster. It reads the program's own help, so it knows what that version does.

_muster_settings() {
    "$1" run --help | sed -n '/^Settings:/,$s/^  \([a-z_]\+\) .*/\1=/p'
}

# The layers of the Tiled maps on the command line, which the program lists when it is asked for one that they lack.
_muster_layers() {
    local file name
    for file in "${COMP_WORDS[@]:1}"; do
        [ -f "$file" ] || continue
        "$1" convert "$file" /dev/null --walls $'\t' 2>&1 | sed -n 's/.*; the layers are //p' | grep -o '"[^"]*"' | tr -d '"'
    done | cat - <(echo none) | while IFS= read -r name; do
        printf -v name %q "$name"
        if [[ $name == "$2"* ]]; then printf '%s\n' "$name"; fi
    done
}

_muster() {
    local program=$1 word=$2 previous=$3 command='' words=''
    local commands
    commands=$("$program" --help 2>/dev/null | sed -n 's/^  muster \([a-z]\+\) .*/\1/p')
    if [ "$COMP_CWORD" -gt 1 ] && grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands"; then command=${COMP_WORDS[1]}; fi

    case $previous in
    --mode) words='shared allocation formation corridor' ;;
    --strength) words='recruit captain general easy normal hard' ;;
    match) words='sandbox skirmish defence' ;;
    --only) words='march cross gates corridor rest order' ;;
    --settings) words='snappy_swarm drilled_infantry heavy_column' ;;
    --walls)
        mapfile -t COMPREPLY < <(_muster_layers "$program" "$word")
        return
        ;;
    --set | --vary)
        words=$(_muster_settings "$program")
        compopt -o nospace 2>/dev/null
        ;;
    *)
        if [[ $word == -* ]]; then
            words=$("$program" ${command:+"$command"} --help | sed -n 's/^ \+\(-., \)\?\(--[a-z-]\+\).*/\2/p')
        elif [ "$COMP_CWORD" -eq 1 ]; then
            words=$commands
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

# With no word of its own that fits, it completes file names.
complete -o default -F _muster muster
