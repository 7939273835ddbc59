#!/bin/sh
# Installs GPSS Canvas for one user, with its menu entry, icon and file types.
# Run it from a release archive, or from a checkout after `cargo install`.
set -eu

here=$(dirname "$0")
data=${XDG_DATA_HOME:-$HOME/.local/share}

if [ -f "$here/gpss-canvas" ]; then
    install -D -t "$HOME/.local/bin" "$here/gpss-canvas" "$here/gpss"
    editor=$HOME/.local/bin/gpss-canvas
    icon=$here/gpss-canvas.svg
else
    editor=$(command -v gpss-canvas) || {
        echo "gpss-canvas is not on the PATH. Install it first." >&2
        exit 1
    }
    icon=$here/../../icons/gpss-canvas.svg
fi

install -D -m 644 -t "$data/icons/hicolor/scalable/apps" "$icon"
install -D -m 644 -t "$data/mime/packages" "$here/gpss-canvas.xml"
mkdir -p "$data/applications"
# A desktop session's PATH often lacks the user's own folders.
{
    grep -v '^Exec=' "$here/gpss-canvas.desktop"
    printf 'Exec="%s" %%f\n' "$editor"
} >"$data/applications/gpss-canvas.desktop"

if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
echo "GPSS Canvas is in the applications menu."
