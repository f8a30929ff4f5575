; machine: 386
; A picture in mode 12h: the sixteen colours in a 4 by 4 grid, drawn by
; set/reset, with the middle of the screen inverted by the XOR function.
        cpu 386
        org 100h

%include "macros.inc"

ROW     equ 80

        mov ax, 12h
        int 10h
        push 0A000h
        pop es
        reg GC, 1, 0Fh
next:   mov dx, GC
        mov al, 0
        mov ah, [colour]
        out dx, ax
        movzx bp, ah
        mov cx, bp
        shr bp, 2
        imul bp, 120*ROW
        and cx, 3
        imul cx, 20
        add bp, cx
        mov si, cell
        call blocks
        inc byte [colour]
        cmp byte [colour], 16
        jb next
        reg GC, 0, 0Fh
        reg GC, 3, 18h
        xor bp, bp
        mov si, middle
        call blocks
        jmp stay

colour: db 0
cell:   dw 0, 0, 20, 120, 0
        dw -1
middle: dw 30, 180, 20, 120, 0
        dw -1

%include "blocks.inc"
