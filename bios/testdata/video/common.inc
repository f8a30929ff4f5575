; Each program here draws a screen, waits for a key, and draws the next.
; They bring a font of test patterns, so that every PC shows the same pixels.
; Assemble with -DROM_FONT to read the text instead.
cpu 8086
org 0x100

%macro video 1-4 0, 0, 0        ; INT 10h with AX, BX, CX, DX
        mov ax, %1
        mov bx, %2
        mov cx, %3
        mov dx, %4
        int 0x10
%endmacro

%macro print 3+                 ; by teletype: place, colour, text
        video 0x0200, 0, 0, %1
        mov bx, %2
        call type_inline
        db %3, 0
%endmacro

%macro port 2                   ; a byte to a port
        mov dx, %1
        mov al, %2
        out dx, al
%endmacro

%macro register 3               ; index port, index, value
        mov dx, %1
        mov ax, (%3) << 8 | (%2)
        out dx, ax
%endmacro

        mov di, patterns        ; each byte differs from its neighbours
        mov cx, 256 * 16
.fill:  mov ax, 157
        mul cx
        xor al, ah
        stosb
        loop .fill
        jmp main

type_inline:
        pop si
.next:  lodsb
        test al, al
        jz .done
        mov ah, 0x0E
        int 0x10
        jmp .next
.done:  jmp si

pause:  xor ah, ah
        int 0x16
        ret

; set_mode takes the mode in AX, and loads the test font with a blank space.
set_mode:
        push ax
        int 0x10
        pop ax
%ifndef ROM_FONT
        mov bp, patterns
        cmp al, 3
        ja .graphics
        video 0x1100, 0x1000, 256 - 33, 33
        ret
.graphics:
        video 0x1121, 2, 8
        mov bp, patterns + 128 * 8
        video 0x1120
%endif
        ret

; all_characters fills 8 rows of 32 from row DH, each in a colour of its own under mask SI.
all_characters:
        xor dl, dl
        mov di, 33
.next:  mov ah, 2
        xor bx, bx
        int 0x10
        mov ax, di
        mov ah, 9
        mov bx, di
        and bx, si
        mov cx, 1
        int 0x10
        inc dl
        and dl, 31
        jnz .same
        inc dh
.same:  inc di
        cmp di, 256
        jb .next
        ret

finish: video 3
        int 0x20

patterns equ 0x4000
