# Types a line and a tab into a real zsh, and prints what the line becomes.
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'autoload -U compinit; compinit -u -D; show() { print "\nLINE:$BUFFER:END"; exit }; zle -N show; bindkey ^X show; print READY$((1 + 1))'
zpty -r shell output '*READY2*'
zpty -w -n shell "$1"$'\t\C-x'
zpty -r shell output '*LINE:*:END*'
print -r -- ${${output##*LINE:}%%:END*}
