; Fills the screen with the colour in LAMP.DAT, or 1. Any key moves on to the next, and saves it.
	org 100h
	mov ax, 13h
	int 10h
	mov ax, 0A000h
	mov es, ax
	mov ax, 3D00h
	mov dx, name
	int 21h
	jc show
	mov bx, ax
	mov ah, 3Fh
	call transfer
show:	mov al, [colour]
	xor di, di
	mov cx, 64000
	rep stosb
.wait:	mov ah, 1
	int 16h
	jz .wait
	xor ah, ah
	int 16h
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
