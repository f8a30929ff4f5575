; Text modes through the BIOS and the ports.
%include "common.inc"

main:   mov ax, 3
        call draw
        call pause              ; 1: 80 columns
        mov ax, 1
        call draw
        call pause              ; 2: 40 columns

        video 0x1003, 1         ; blinking takes the paper's brightness
        video 0x0600, 0x7100, 0, 0x0A27
        video 0x1000, 0x2507    ; a palette register
        video 0x1010, 1, 0x3F15, 0x2A00 ; a DAC entry
        print 0x0202, 0, "Recoloured"
        call pause              ; 3

        video 0x0600, 0x2F00, 0, 0x1827
        mov bp, message
        video 0x1303, 0x0200, 5, 0x0325 ; on page 2, over the right edge
        video 0x0502
        register 0x3D4, 0x0D, 20 ; and half a row further
        call pause              ; 4

        mov ax, 3
        call draw
        video 0x1112            ; 50 rows
%ifndef ROM_FONT
        mov bp, patterns
        video 0x1100, 0x0800, 256
%endif
        video 0x0100, 0, 0x2000
        print 0x3146, 0, "The fiftieth row scrolls"
        call pause              ; 5
        jmp finish

draw:   call set_mode
        video 0x0100, 0, 0x2000 ; no cursor and no blinking, so the screen holds still
        video 0x1003
        mov dh, 2
        mov si, 0xFF
        call all_characters
        video 0x0600, 0x1E00, 0x0B02, 0x1124
        print 0x0B03, 0, "one", 10, "two", 10, "threx", 8, "e", 10, "four", 10, "five"
        video 0x0602, 0x4F00, 0x0B02, 0x1108
        video 0x0701, 0x2000, 0x0B0C, 0x1118
        video 0x0200, 0, 0, 0x1320
        video 0x09CD, 0x5B, 70
        video 0x0AC4, 0x11, 5
        video 0x0600, 0x3000, 0x1801, 0x18FF
        print 0x1820, 0, "This line is long enough to wrap and scroll the screen"
        ret

message: db "p", 0x1F, "a", 0x2E, "g", 0x4B, "e", 0x70, "2", 0x5F
