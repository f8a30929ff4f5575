; Mode 13h: a fire effect that reads and writes video memory a pixel at a time.
%ifndef N
%define N 150
%endif
        cpu 8086
        org 100h
        mov ax,13h
        int 10h
        mov ax,0A000h
        mov ds,ax
        mov es,ax
        mov bp,N
        mov dx,1
        cld
frame:  mov di,199*320
        mov cx,320
seed:   mov ax,25173
        mul dx
        add ax,13849
        mov dx,ax
        mov al,ah
        stosb
        loop seed
        xor di,di
        xor bh,bh
        mov cx,199*320
pixel:  xor ah,ah
        mov al,[di+320]
        mov bl,[di+319]
        add ax,bx
        mov bl,[di+321]
        add ax,bx
        mov bl,[di]
        add ax,bx
        shr ax,1
        shr ax,1
        stosb
        loop pixel
        dec bp
        jnz frame
        xor si,si
        xor bx,bx
        mov cx,32000
check:  lodsw
        add bx,ax
        rol bx,1
        loop check
        push bx
        mov ax,3
        int 10h
        pop ax
        jmp finish
%include "sum.inc"
