#!/usr/bin/env bash
# Packs built programs into a release archive in target/dist. Run it from the project's root.
# usage: packaging/archive.sh TARGET-TRIPLE FOLDER-WITH-THE-PROGRAMS
set -euo pipefail

target=$1
built=$2
version=$(sed -n 's/^version = "\(.*\)".*/\1/p' Cargo.toml | head -n 1)
name=gpss-canvas-$version-$target
folder=target/dist/$name

rm -rf "$folder"
mkdir -p "$folder/font-licences"
cp -R README.md LICENSE docs examples "$folder"
cp assets/fonts/*.txt "$folder/font-licences"

case $target in
*-windows-*)
    cp "$built/gpss-canvas.exe" "$built/gpss.exe" icons/gpss-canvas.ico "$folder"
    (cd target/dist && 7z a "$name.zip" "$name")
    ;;
*-apple-*)
    contents="$folder/GPSS Canvas.app/Contents"
    mkdir -p "$contents/MacOS" "$contents/Resources"
    cp "$built/gpss-canvas" "$contents/MacOS"
    cp "$built/gpss" "$folder"
    cp icons/gpss-canvas.icns "$contents/Resources"
    sed "s/@VERSION@/$version/" packaging/macos/Info.plist >"$contents/Info.plist"
    codesign --force --sign - "$folder/GPSS Canvas.app"
    tar -C target/dist -czf "$folder.tar.gz" "$name"
    ;;
*)
    cp "$built/gpss-canvas" "$built/gpss" icons/gpss-canvas.svg packaging/linux/* "$folder"
    tar -C target/dist -czf "$folder.tar.gz" "$name"
    ;;
esac
rm -rf "$folder"
