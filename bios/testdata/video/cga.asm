; A game's way with a CGA: no BIOS, only ports and memory.
%include "common.inc"

main:   mov si, graphics
        mov bl, 0x0A
        call program
        mov ax, 0xB800
        mov es, ax
        xor di, di
.bars:  mov ax, di              ; each bank has a pattern of its own
        mov cl, 3
        shr ax, cl
        xor al, ah
        stosb
        cmp di, 0x4000
        jb .bars
        port 0x3D9, 0x01
        call pause              ; 1: dim palette 0 on blue
        port 0x3D9, 0x38
        call pause              ; 2: bright palette 1 on dark grey
        port 0x3D8, 0x0E
        register 0x3D4, 0x0D, 50
        call pause              ; 3: the third palette, scrolled
        register 0x3D4, 0x0D, 0
        port 0x3D8, 0x1E
        port 0x3D9, 0x0A
        call pause              ; 4: 640x200 in light green
        jmp finish

; program loads the 6845's first ten registers from SI, and the mode from BL.
program:
        port 0x3D8, 0
        xor cx, cx
.next:  lodsb
        mov ah, al
        mov al, cl
        mov dx, 0x3D4
        out dx, ax
        inc cx
        cmp cx, 10
        jb .next
        port 0x3D8, bl
        ret

graphics: db 56, 40, 45, 10, 127, 6, 100, 112, 2, 1
