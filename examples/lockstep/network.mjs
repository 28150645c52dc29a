// A network inside one process. It delays and reorders packets, and loses none.

/** @template Packet */
export class Network {
  frame = 0;
  /** @type {{ to: number, due: number, packet: Packet }[]} */
  inFlight = [];

  /** @param {() => number} delay Returns the frames that the next packet takes. */
  constructor(delay) {
    this.delay = delay;
  }

  /** @param {number} to @param {Packet} packet */
  send(to, packet) {
    this.inFlight.push({ to, due: this.frame + this.delay(), packet });
  }

  /** Lets a frame pass, and returns the packets that arrive in it. */
  advance() {
    this.frame++;
    const arrived = this.inFlight.filter(({ due }) => due <= this.frame);
    this.inFlight = this.inFlight.filter(({ due }) => due > this.frame);
    return arrived;
  }
}
