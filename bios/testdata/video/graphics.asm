; The CGA's graphics modes and mode 13h through the BIOS.
%include "common.inc"

main:   mov ax, 4
        mov si, 3
        call draw
        call pause              ; 1: the palette that mode 4 starts with
        video 0x0B00, 0x0100
        video 0x0B00, 0x0001
        call pause              ; 2: dim palette 0 on blue
        video 0x0B00, 0x001C
        call pause              ; 3: bright palette 0 on light red
        mov ax, 5
        mov si, 3
        call draw
        call pause              ; 4
        mov ax, 6
        mov si, 1
        call draw
        call pause              ; 5
        mov ax, 0x13
        mov si, 0xFF
        call draw
        call pause              ; 6
        register 0x3D4, 0x0C, 0x0A ; 32 rows further on
        register 0x3D4, 0x18, 0x2C ; and split at line 300
        register 0x3D4, 0x09, 0x01
        port 0x3C6, 0x3F
        call pause              ; 7
        jmp finish

draw:   call set_mode
        mov dh, 2
        call all_characters
        print 0x0B02, 1, "Scrolled", 10, "up"
        print 0x0C12, 3, "Scrolled down"
        video 0x0601, 0x5500, 0x0A01, 0x0D0E
        video 0x0702, 0xFF00, 0x0B10, 0x0F22
        video 0x0200, 0, 0, 0x0B12
        video 0x0941, 0x81, 6   ; by XOR, except in mode 13h
        print 0x1820, 3, "This line is long enough to wrap and scroll the screen"
        mov cx, 319             ; a zigzag, by XOR on every other stretch
.dot:   mov dx, cx
        and dx, 63
        add dx, 110
        mov al, cl
        mov ah, 0x0C
        xor bx, bx
        int 0x10
        loop .dot
        ret
