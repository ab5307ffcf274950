#!/bin/sh
# An example PreToolUse hook for Claude Code or Codex CLI, for the matcher "Bash" with a timeout of 3600.
# It asks on the paqad dashboard before any command that mentions "deploy". Anything but a yes refuses the call.
command=$(node -p 'JSON.parse(require("fs").readFileSync(0)).tool_input?.command ?? ""')
case $command in
  *deploy*) ;;
  *) exit 0 ;;
esac

paqad ask -- "Let the agent run this?
$command" >/dev/null
case $? in
  0) exit 0 ;;
  1) echo 'The user said no to this deploy.' >&2 ;;
  *) echo 'A deploy needs a yes on the paqad dashboard, and nobody answered. Ask the user.' >&2 ;;
esac
exit 2
