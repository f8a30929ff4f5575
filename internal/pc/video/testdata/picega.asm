; machine: 386
; A picture in mode 0Dh: rows of 48 bytes, a start address of 20 rows and 2
; bytes, pel panning by 4, and palette registers set through port 3C0h.
; The stripes are 8 pixels wide, so that the panning shows.
        cpu 386
        org 100h

%include "macros.inc"

ROW     equ 48

        mov ax, 0Dh
        int 10h
        push 0A000h
        pop es
        reg CRTC, 13h, ROW/2
        reg GC, 5, 2
        xor bp, bp
        mov si, list
        call blocks
stripe: mov si, one
        call blocks
        add bp, 2
        cmp bp, ROW
        jb stripe
START   equ 20*ROW + 2
        reg CRTC, 0Ch, START >> 8
        reg CRTC, 0Dh, START & 255
        mov dx, 3DAh
        in al, dx
        mov dx, 3C0h
        mov si, attrs
        mov cx, 9
        rep outsb
        jmp stay

; Colour 1 becomes yellow, 2 red and 12 blue; then the panning; then video on.
attrs:  db 1, 16h, 2, 04h, 12, 01h, 13h, 4, 20h
list:   dw 0, 0, 48, 20, 13     ; above the screen: must not show
        dw 0, 20, 2, 140, 13    ; left of it
        dw 2, 20, 14, 70, 1
        dw 16, 20, 14, 70, 2
        dw 30, 20, 18, 70, 3
        dw 2, 90, 10, 70, 12
        dw 12, 90, 20, 70, 10
        dw 32, 90, 16, 70, 7
        dw -1
one:    dw 0, 160, 1, 60, 15
        dw -1

%include "blocks.inc"
