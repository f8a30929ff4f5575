; game/files.com: prints the name of each *.DAT, and its first six bytes.
org 100h
	mov ah,4Eh
	xor cx,cx
	mov dx,all
next:	int 21h
	jc done
	mov ah,40h
	mov bx,1
	mov cx,12
	mov dx,9Eh
	int 21h
	mov ax,3D00h
	int 21h
	mov bx,ax
	mov ah,3Fh
	mov cx,6
	mov dx,400h
	int 21h
	mov ah,3Eh
	int 21h
	mov ah,40h
	mov bx,1
	int 21h
	mov ah,4Fh
	jmp next
done:	ret
all	db '*.DAT',0
