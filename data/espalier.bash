# shellcheck shell=bash
# Bash completion for espalier.

complete -o default -W '--archive --help --sample --version' espalier
