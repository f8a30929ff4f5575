; machine: 386
; INT 33h with a mouse that nobody moves: reset, ranges and the position.
; In mode 13h the driver's screen is 640 wide, so x is twice the pixel.
        cpu 8086
        org 100h

%include "../say.inc"

; Call the driver: function, CX, DX.
%macro mouse 3
        mov ax, %1
        mov cx, %2
        mov dx, %3
        int 33h
%endmacro

        mov ax, 13h
        int 10h
        mouse 0, 0, 0
        say hex16, "reset"
        say xy, "starts at"
        mov ax, bx
        say hex16, "buttons down"
        mouse 4, 100, 51
        say xy, "set to 100,51"
        mouse 4, 301, 7
        say xy, "set to 301,7"
        mouse 4, 1000, 1000
        say xy, "set to 1000,1000"
        mouse 7, 40, 200
        mouse 8, 30, 90
        say xy, "range 40-200, 30-90"
        mouse 4, 10, 10
        say xy, "set to 10,10"
        mouse 4, 120, 150
        say xy, "set to 120,150"
        mouse 0, 0, 0
        mouse 4, 600, 190
        say xy, "reset, set to 600,190"
        mov ax, 3
        int 10h
        mov ax, 4C00h
        int 21h

; Ask the driver where the mouse is, and print x and y.
xy:     mov ax, 3
        mov cx, 7777
        mov dx, cx
        int 33h
        mov ax, cx
        call putdec
        mov al, ','
        call putc
        mov ax, dx
        jmp putdec

%include "../print.inc"
