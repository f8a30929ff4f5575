package diagram

const style = `text{fill:#1f2430}
.title{font-size:17px;font-weight:bold}
.lane{font-weight:bold;text-anchor:end}
.note{fill:#667085}
.pulse{font-size:10px;fill:#667085;text-anchor:middle}
.value{text-anchor:middle}
.code{font-family:Menlo,Consolas,'DejaVu Sans Mono',monospace}
.byte{font-size:11px;text-anchor:middle}
.number{font-size:10px;font-weight:bold;fill:#fff;text-anchor:middle}
.wrong{fill:#c4231b}
path{fill:none;stroke-linejoin:round}
.grid{stroke:#e4e7ec}
.clk{stroke:#667085;stroke-width:1.3}
.gate{stroke:#1f2430;stroke-width:1.6}
.out{stroke:#0b57d0;stroke-width:2.2}
.under{fill-opacity:.08}
.under-gate{fill:#1f2430}
.under-out{fill:#0b57d0}
.busy{fill:#c5d7f4;stroke:#0b57d0}
.drop{stroke-dasharray:2 3}
.count{fill:#f4f6f9;stroke:#98a2b3}
.fold{fill:#fff;stroke:#98a2b3}`
