; machine: xt
; video: cga
; A picture in mode 4 with the 6845 showing 32 characters a row in place of 40:
; 256 by 200 pixels, 64 bytes to a row. Cyan, magenta and white on black.
        cpu 8086
        org 100h
ROW     equ 64

        mov ax, 4
        int 10h
        mov ax, 0B800h
        mov es, ax
        mov dx, 3D4h
        mov ax, 2001h           ; R1: 32 characters shown
        out dx, ax
        mov ax, 2902h           ; R2: sync earlier, to centre them
        out dx, ax
        mov dx, 3D9h
        mov al, 30h
        out dx, al
        xor bp, bp              ; even lines
        mov si, list
        call blocks
        mov bp, 2000h           ; odd lines
        mov si, list
        call blocks
        jmp stay

; Here y and height count pairs of lines.
list:   dw 0, 0, 24, 50, 55h
        dw 24, 0, 40, 30, 0AAh
        dw 0, 50, 16, 50, 0FFh
        dw 40, 30, 24, 70, 0FFh
        dw 16, 70, 24, 30, 0AAh
        dw -1

%include "blocks.inc"
