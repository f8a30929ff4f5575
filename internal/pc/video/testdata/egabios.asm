; machine: 386
; INT 10h in the 16-colour modes: the BIOS data area, pixels, pages, and the
; state report. A line of four bytes is one address in planes 0, 1, 2 and 3.
        cpu 386
        org 100h

%include "macros.inc"

; Write a pixel: x, y, colour, page. Read one into AL: x, y, page.
%macro plot 4
        mov cx, %1
        mov dx, %2
        mov ax, 0C00h + %3
        mov bh, %4
        int 10h
%endmacro
%macro peek 3
        mov cx, %1
        mov dx, %2
        mov ah, 0Dh
        mov bh, %3
        int 10h
%endmacro

        push 40h
        pop fs
        push 0A000h
        pop es
        mov ax, 0Dh
        call mode
        plot 9, 2, 0Bh, 0
        peek 9, 2, 0
        say hex8, "pixel 9,2"
        mov di, 81
        say planes, "in memory"
        plot 9, 2, 86h, 0
        peek 9, 2, 0
        say hex8, "after xor with 6"
        mov ax, 0502h
        int 10h
        mov al, [fs:62h]
        say hex8, "page shown"
        mov ax, [fs:4Eh]
        say hex16, "its start"
        mov ax, 0Eh
        call mode
        plot 639, 199, 5, 0
        mov di, 15999
        say planes, "last pixel in memory"
        mov ax, 0503h
        int 10h
        mov ax, [fs:4Eh]
        say hex16, "start of page 3"
        mov ax, 10h
        call mode
        plot 100, 349, 0Ch, 0
        peek 100, 349, 0
        say hex8, "pixel 100,349"
        peek 101, 349, 0
        say hex8, "its neighbour"
        mov ax, 12h
        call mode
        plot 320, 479, 9, 0
        plot 321, 479, 3, 0
        mov di, 38360
        say planes, "two pixels in memory"
        push cs
        pop es
        mov di, 7000h
        xor bx, bx
        mov ax, 1B00h
        int 10h
        say hex8, "1Bh answers"
        mov al, [7004h]
        say hex8, "its mode"
        mov ax, [7005h]
        say putdec, "its columns"
        mov ax, [701Eh]
        say hex16, "its CRTC port"
        mov ax, [7027h]
        say putdec, "its colours"
        jmp finish

; Set the mode in AX, and print what the BIOS then says of it.
mode:   int 10h
        mov ah, 0Fh
        int 10h
        say hex8, "mode"
        mov ax, [fs:4Ah]
        say putdec, "columns"
        movzx ax, byte [fs:84h]
        say putdec, "last row"
        mov ax, [fs:85h]
        say putdec, "font height"
        mov ax, [fs:4Ch]
        say hex16, "page size"
        ret

; Print AX in decimal.
putdec: push ax
        push bx
        push dx
        xor dx, dx
        mov bx, 10
        div bx
        test ax, ax
        jz .digit
        call putdec
.digit: mov al, dl
        add al, '0'
        call putc
        pop dx
        pop bx
        pop ax
        ret

%include "report.inc"
