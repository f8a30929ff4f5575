; A boot sector that counts its runs in the disk's second sector, and prints the count.
org 7C00h
	xor ax,ax
	mov es,ax
	mov ds,ax
	mov ax,0201h
	call disk
	inc byte [8000h]
	mov ax,0301h
	call disk
	mov al,[8000h]
	mov ah,0Eh
	int 10h
	jmp $
disk:	mov bx,8000h
	mov cx,2
	xor dx,dx
	int 13h
	ret
	times 510-($-$$) db 0
	dw 0AA55h
	db FIRST
	times 160*1024-($-$$) db 0
