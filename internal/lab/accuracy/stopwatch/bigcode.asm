; 2,000 such loads: 10 KB of code, which overflows the cache.
; The second of two passes is timed.
%include "stopwatch.inc"
        mov     bp, 2
.again: START
%rep 2000
        nop
        mov     dl, cl
        mov     ax, [bx]
%endrep
        call    sw_stop
        dec     bp
        jz      .done
        jmp     .again
.done:  jmp     report
