; expect: retrace
; Flips between two pages of mode 0Dh, in every second retrace.
%include "parts.inc"
start:  setmode 0Dh, 0A000h
frame:  mov bx, [frames]
        mov ah, bl
        and ah, 1
        mov cl, 5
        shl ah, cl
        xor al, al
        mov di, ax
        mov [es:di], bx
        mov al, 0Ch
        mov dx, 3D4h
        out dx, ax
        mov cx, 2
.wait:  call retrace
        loop .wait
        count_frame
        leave_on_esc
        jmp frame
