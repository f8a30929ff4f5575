; expect: bios-tick
; The main loop polls keys and stirs a seed, and draws only when the tick has changed.
%include "parts.inc"
start:  setmode 13h, 0A000h
again:  inc bp
        leave_on_esc
        xor ah, ah
        int 1Ah
        cmp dx, si
        je again
        mov si, dx
        mov al, [frames]
        xor di, di
        call box
        count_frame
        jmp again
