; Times frames by counter 2.

; Write AH to CRTC register AL.
crtcw:  mov dx, 3D4h
        out dx, ax
        ret

; AX = PIT clocks a frame: the mean of 32, after 8 to settle. Interrupts are
; off because the pulse is shorter than a slow machine's tick handler.
frames: call swinit
        cli
        mov cx, 8
.skip:  call edge
        loop .skip
        call swzero
        mov cx, 32
.next:  call edge
        call swread
        loop .next
        sti
        mov bx, 32
        jmp divr

; Wait for the next vertical retrace to begin.
edge:   mov dx, 3DAh
.low:   in al, dx
        test al, 8
        jnz .low
.high:  in al, dx
        test al, 8
        jz .high
        ret

%include "../../../dos/testdata/probes/probe.inc"
