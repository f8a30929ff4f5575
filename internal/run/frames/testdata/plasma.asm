; expect: cpu
; Every pixel of a band is worked out in every frame, by a subroutine, and nothing waits.
%include "parts.inc"
start:  setmode 13h, 0A000h
        hook 9, onkey
frame:  xor di, di
        mov dx, 12
.row:   mov cx, 320
.pixel: call shade
        stosb
        loop .pixel
        dec dx
        jnz .row
        count_frame
        leave_on_flag
        jmp frame
shade:  mov al, cl
        xor al, dl
        add al, [frames]
        ret
