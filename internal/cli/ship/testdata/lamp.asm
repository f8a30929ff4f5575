; Fills the screen with the colour in LAMP.DAT, or 1. Any key moves on to the next, and saves it.
; With RELOAD it first reads the file again. Without, its bytes must stay: storage-1.json has their hash.
	org 100h
	mov ax, 13h
	int 10h
	mov ax, 0A000h
	mov es, ax
%macro LOAD 0
	mov ax, 3D00h
	mov dx, name
	int 21h
	jc %%none
	mov bx, ax
	mov ah, 3Fh
	call transfer
%%none:
%endmacro
	LOAD
show:	mov al, [colour]
	xor di, di
	mov cx, 64000
	rep stosb
.wait:	mov ah, 1
	int 16h
	jz .wait
	xor ah, ah
	int 16h
%ifdef RELOAD
	LOAD
%endif
	inc byte [colour]
	mov ah, 3Ch
	xor cx, cx
	mov dx, name
	int 21h
	mov bx, ax
	mov ah, 40h
	call transfer
	jmp show

transfer:
	mov cx, 1
	mov dx, colour
	int 21h
	mov ah, 3Eh
	int 21h
	ret

name:	db "LAMP.DAT", 0
colour:	db 1
