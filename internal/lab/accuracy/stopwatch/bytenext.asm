; 1,000 loads through BX, straight after a write to a byte register.
; The first of two passes fills the cache.
%include "stopwatch.inc"
        mov     bp, 2
.again: START
%rep 1000
        nop
        mov     dl, cl
        mov     ax, [bx]
%endrep
        call    sw_stop
        dec     bp
        jz      .done
        jmp     .again
.done:  jmp     report
