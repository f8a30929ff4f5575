// Doswrap is the example of docs/dos-from-go.md: a DOS program, shipped as one file.
package main

//go:generate nasm -i ../dos/ ../dos/vsync.asm -o game/vsync.com
