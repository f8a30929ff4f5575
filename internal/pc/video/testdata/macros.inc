; Print a label, then a value with the given routine, then a new line.
%macro say 2
        call inline
        db %2, ": $"
        call %1
        call crlf
%endmacro

; Write one indexed video register: port, index, value. Changes AX and DX.
%macro reg 3
        mov dx, %1
        mov ax, (%3) * 256 + %2
        out dx, ax
%endmacro
SEQ     equ 3C4h
GC      equ 3CEh
CRTC    equ 3D4h
