; machine: 386
; A picture in 320x240 mode X, 512 pixels wide in memory and scrolled to
; 64,100. From row 180 on, line compare shows the start of memory instead.
        cpu 386
        org 100h

%include "macros.inc"

ROW     equ 128

        mov ax, 13h
        int 10h
        push 0A000h
        pop es
        reg SEQ, 4, 06h
        reg SEQ, 0, 1
        mov dx, 3C2h
        mov al, 0E3h
        out dx, al
        reg SEQ, 0, 3
        mov dx, CRTC
        mov si, timing
        mov cx, 15
        rep outsw
        mov dx, 3C8h
        mov al, 1
        out dx, al
        inc dx
        mov si, colours
        mov cx, 7*3
        rep outsb
        reg SEQ, 2, 0Fh
        xor di, di
        xor ax, ax
        mov cx, 8000h
        rep stosw
        xor bp, bp
        mov si, list
        call blocks
        jmp stay

START   equ 100*ROW + 16
timing: db 11h, 2Ch             ; unlock; end of retrace
        db 06h, 0Dh             ; 527 lines
        db 07h, 3Eh             ; high bits; line compare bit 8 is 1
        db 09h, 01h             ; rows of two lines; its bit 9 is 0
        db 10h, 0EAh, 12h, 0DFh ; retrace; 480 lines shown
        db 15h, 0E7h, 16h, 06h  ; blanking
        db 14h, 00h, 17h, 0E3h  ; count in bytes
        db 13h, ROW/2
        db 18h, 359 & 255       ; the last line above the split
        db 0Ch, START >> 8, 0Dh, START & 255
        db 11h, 0ACh            ; lock
colours: db 63,0,0, 0,63,0, 0,0,63, 63,63,0, 0,63,63, 63,63,63, 63,0,63
list:   dw 0, 60, 128, 260, 7   ; magenta: must not show
        dw 16, 100, 30, 90, 1
        dw 46, 100, 50, 90, 2
        dw 16, 190, 55, 90, 3
        dw 71, 190, 25, 90, 4
        dw 0, 0, 40, 60, 5      ; below the split
        dw 40, 0, 40, 30, 6
        dw -1

%include "blocks.inc"
