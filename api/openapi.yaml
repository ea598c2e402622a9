# This stays OpenAPI 3.0: kin-openapi validates 3.1 schemas many times slower.
# Request schemas state defaults in words, because generators turn a field with
# `default:` into a required one.
openapi: 3.0.3
info:
  title: Code Breaker
  version: "1"
  description: |
    Mastermind as a JSON API. The server holds a secret code, by default four digits from 1 to 6, and answers
    each guess with keys: `p` for a right digit in the right place, `v` for a right digit in the wrong place.
    It reveals the code when the game is won or lost.

    - A game's id is its only credential. Whoever has it can play.
    - The host of a challenge sends its `host_key` in the header `Host-Key`.
    - You can retry every POST safely. Send `request_id` with one that makes something, and `turn` with a guess.
    - A body is read as UTF-8 JSON whatever its `Content-Type`, up to 16 KiB. No body, or `null`, means `{}`.
      A `null` field counts as left out, and an unknown field is refused.
    - Codes, guesses and alphabets are strings. Keycap emoji and the digits of every script count as digits.
      White space, commas and invisible format characters are ignored. A code or a guess may have a hyphen or a dot
      between two digits.
    - Replies may gain fields. Errors are RFC 9457 problems. Let your program switch on `reason`, and show `detail` to people.
    - HEAD works wherever GET does. A trailing slash is ignored, and slashes at the start of a path count as one.
servers:
  - url: /
security: []
tags:
  - name: Games
    description: Start, play and read games.
  - name: Challenges
    description: One link on which many people play, each in games of their own, with standings.
  - name: Host
    description: Run a hosted challenge. Start it, lock it, close it, see a player's games, remove a player, or delete it.
  - name: Coach
    description: The best next guess, and a review of the guesses so far. Both work from the clues alone.
  - name: Service
    description: Health, this spec, and the pages for people.

paths:
  /games:
    post:
      tags: [Games]
      operationId: createGame
      summary: Start a game
      description: Every field is optional, and so is the body.
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NewGame" }
            examples:
              classic:
                summary: Four digits from 1 to 6, ten guesses
                value: {}
              bullsAndCows:
                summary: Four different digits from 0 to 9, until solved
                value: { alphabet: "0123456789", allow_repeats: false, max_guesses: 10000 }
              ownCode:
                summary: Your own code, for a friend or a test
                value: { code: "1234" }
              daily:
                summary: Today's puzzle, without hints
                value: { daily: today, allow_hints: false }
              timed:
                summary: Two minutes on the clock
                value: { time_limit_seconds: 120 }
              hardMode:
                summary: Each guess must fit all clues so far
                value: { hard_mode: true }
      responses:
        "201":
          description: The new game. A retry with the same `request_id` gets the same game, as it stands now.
          headers:
            Location: { $ref: "#/components/headers/GameLocation" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Game" }
              examples:
                new: { $ref: "#/components/examples/NewGame" }
                daily: { $ref: "#/components/examples/DailyGame" }
                timed: { $ref: "#/components/examples/TimedGame" }
                hard_mode: { $ref: "#/components/examples/HardModeGame" }
          links:
            playGuess: { $ref: "#/components/links/PlayGuess" }
            getGame: { $ref: "#/components/links/GetGame" }
            getHint: { $ref: "#/components/links/GetHint" }
            getReview: { $ref: "#/components/links/GetReview" }
            resignGame: { $ref: "#/components/links/ResignGame" }
            deleteGame: { $ref: "#/components/links/DeleteGame" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /games/{id}:
    parameters:
      - $ref: "#/components/parameters/GameId"
    get:
      tags: [Games]
      operationId: getGame
      summary: Read a game and its history
      description: A read does not keep the game alive. After the `deadline` it shows the game as timed out.
      responses:
        "200":
          description: The game.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Game" }
              examples:
                won: { $ref: "#/components/examples/WonGame" }
                new: { $ref: "#/components/examples/NewGame" }
                in_play: { $ref: "#/components/examples/GameInPlay" }
                out_of_guesses: { $ref: "#/components/examples/GameOutOfGuesses" }
                resigned: { $ref: "#/components/examples/ResignedGame" }
                timed_out: { $ref: "#/components/examples/TimedOutGame" }
                daily: { $ref: "#/components/examples/DailyGame" }
                timed: { $ref: "#/components/examples/TimedGame" }
                hard_mode: { $ref: "#/components/examples/HardModeGame" }
                round: { $ref: "#/components/examples/FirstRound" }
                waiting: { $ref: "#/components/examples/WaitingRound" }
        "403": { $ref: "#/components/responses/PlayerRemoved" }
        "404": { $ref: "#/components/responses/GameOrChallengeNotFound" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/StoreUnavailable" }
    delete:
      tags: [Games]
      operationId: deleteGame
      summary: Forget a game
      description: |
        A game that counts in a challenge's standings cannot be deleted, so that no bad round can be erased.
        A removed player's game can, and so can one whose challenge is gone.
      responses:
        "204":
          description: The game is gone. A second delete gets 404.
        "404": { $ref: "#/components/responses/GameNotFound" }
        "409":
          description: "`game_in_challenge`: the game counts in a challenge's standings."
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
              examples:
                game_in_challenge: { $ref: "#/components/examples/GameInChallenge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/StoreUnavailable" }

  /games/{id}/guesses:
    parameters:
      - $ref: "#/components/parameters/GameId"
    post:
      tags: [Games]
      operationId: playGuess
      summary: Play a guess
      description: |
        A guess refused with a 4xx costs no turn. After a 503 or a lost connection the guess may have been
        played. Send `turn`, so that you can retry. If that turn already has the same guess, you get the first
        answer again, even after the game has ended.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NewGuess" }
            examples:
              plain:
                summary: On the next turn
                value: { guess: "2536" }
              safeToRetry:
                summary: Safe to retry
                value: { guess: "2536", turn: 1 }
      responses:
        "201":
          description: The keys that the guess earned.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/GuessResult" }
              examples:
                inProgress:
                  value: { turn: 1, guess: "2536", keys: pv, p: 1, v: 1, status: in_progress, remaining_guesses: 9 }
                won:
                  value:
                    { turn: 2, guess: "1234", keys: pppp, p: 4, v: 0, status: won, end_reason: solved, code: "1234", remaining_guesses: 8 }
                lost:
                  value:
                    { turn: 10, guess: "1243", keys: ppvv, p: 2, v: 2, status: lost, end_reason: out_of_guesses, code: "1234", remaining_guesses: 0 }
        "400":
          description: "`invalid_json`: the body is not a JSON object in UTF-8. `invalid_field`: the field in `field` is wrong."
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
              examples:
                invalid_field: { $ref: "#/components/examples/InvalidGuess" }
                invalid_json: { $ref: "#/components/examples/InvalidJson" }
        "403": { $ref: "#/components/responses/PlayerRemoved" }
        "404": { $ref: "#/components/responses/GameOrChallengeNotFound" }
        "409":
          description: |
            `game_over`: the game has ended. `challenge_not_started`: the host has not started the challenge yet.
            `turn_conflict`: `turn` is not the next one, which is in `next_turn`.
            `guess_ignores_clue`: in hard mode, the clue of `turn` rules the guess out.
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
              examples:
                game_over: { $ref: "#/components/examples/GameOver" }
                challenge_not_started: { $ref: "#/components/examples/ChallengeNotStarted" }
                turn_conflict: { $ref: "#/components/examples/TurnConflict" }
                guess_ignores_clue: { $ref: "#/components/examples/GuessIgnoresClue" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /games/{id}/resign:
    parameters:
      - $ref: "#/components/parameters/GameId"
    post:
      tags: [Games]
      operationId: resignGame
      summary: Give up and see the code
      description: Resigning again gets the same answer. A game that ended in another way gets 409.
      responses:
        "200":
          description: The game, now lost.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Game" }
              examples:
                resigned: { $ref: "#/components/examples/ResignedGame" }
        "403": { $ref: "#/components/responses/PlayerRemoved" }
        "404": { $ref: "#/components/responses/GameOrChallengeNotFound" }
        "409":
          description: "`game_over`: the game has ended. `challenge_not_started`: the host has not started the challenge yet."
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
              examples:
                game_over: { $ref: "#/components/examples/GameOver" }
                challenge_not_started: { $ref: "#/components/examples/ChallengeNotStarted" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/StoreUnavailable" }

  /challenges:
    post:
      tags: [Challenges]
      operationId: openChallenge
      summary: Open a challenge
      description: Whoever has its id can join it and read its standings. The standings give away no code, guess or game id.
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/ChallengeOptions" }
            examples:
              race:
                summary: A classic code for each player, open for a week
                value: {}
              twoRounds:
                summary: Two rounds of two minutes
                value: { rounds: 2, time_limit_seconds: 120 }
              contest:
                summary: A contest for bots
                value: { rounds: 100, open_seconds: 3600 }
              sameCode:
                summary: One code for all, among friends who will not pass it on
                value: { same_codes: true }
              room:
                summary: A room that you run, where all start together
                value: { hosted: true, wait_for_start: true, time_limit_seconds: 120 }
      responses:
        "201":
          description: The new challenge. A retry with the same `request_id` gets the same challenge, as it stands now.
          headers:
            Location:
              description: The challenge's path.
              required: true
              schema: { type: string, example: /challenges/7c1d4e52-93b0-4f6a-8d27-5a1e0c9b3f48 }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Challenge" }
              examples:
                empty: { $ref: "#/components/examples/EmptyChallenge" }
                hosted: { $ref: "#/components/examples/HostedChallenge" }
          links:
            joinChallenge: { $ref: "#/components/links/JoinChallenge" }
            getChallenge: { $ref: "#/components/links/GetChallenge" }
            changeChallenge: { $ref: "#/components/links/ChangeChallenge" }
            deleteChallenge: { $ref: "#/components/links/DeleteChallenge" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /challenges/{id}:
    parameters:
      - $ref: "#/components/parameters/ChallengeId"
    get:
      tags: [Challenges]
      operationId: getChallenge
      summary: Read the settings and the standings
      description: |
        A read shows every move that was answered before it began. To watch live, poll about once a second and send
        the last `ETag` as `If-None-Match`. The reply is compressed for a client that accepts gzip.
      parameters:
        - { name: If-None-Match, in: header, description: The `ETag` of the last reply., schema: { type: string } }
      responses:
        "200":
          description: The challenge.
          headers:
            ETag:
              description: A weak ETag. Equal content has the same ETag on every server, with or without gzip.
              required: true
              schema: { type: string, example: 'W/"5f0c8e21b7d94a36c1e8f2a07b3d6945"' }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Challenge" }
              examples:
                open: { $ref: "#/components/examples/OpenChallenge" }
                empty: { $ref: "#/components/examples/EmptyChallenge" }
                timed: { $ref: "#/components/examples/TimedChallenge" }
                closed: { $ref: "#/components/examples/ClosedChallenge" }
                damaged: { $ref: "#/components/examples/DamagedChallenge" }
                waiting: { $ref: "#/components/examples/WaitingChallenge" }
                starting: { $ref: "#/components/examples/StartingChallenge" }
                rematch: { $ref: "#/components/examples/ChallengeWithRematch" }
          links:
            joinChallenge: { $ref: "#/components/links/JoinChallenge" }
        "304": { $ref: "#/components/responses/NotModified" }
        "404": { $ref: "#/components/responses/ChallengeNotFound" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/StoreUnavailable" }
    patch:
      tags: [Host]
      operationId: changeChallenge
      summary: Start, lock, close, or point to a rematch
      description: The server makes all the changes in the body, or none. A start comes before a close. A retry is safe.
      security: [{ HostKey: [] }]
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/ChallengeChange" }
            examples:
              start:
                summary: Start in three seconds, and let nobody else in
                value: { start_in_seconds: 3, locked: true }
              close:
                summary: End every game now
                value: { status: closed }
      responses:
        "200":
          description: The challenge after the change.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Challenge" }
              examples:
                starting: { $ref: "#/components/examples/StartingChallenge" }
                rematch: { $ref: "#/components/examples/ChallengeWithRematch" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/NotHost" }
        "404": { $ref: "#/components/responses/ChallengeNotFound" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/StoreUnavailable" }
    delete:
      tags: [Host]
      operationId: deleteChallenge
      summary: Erase a challenge and its games
      description: |
        One write erases the challenge and its players' names. From then on, none of its games can be read or played.
        It works in a full store. After a 503, retry.
      security: [{ HostKey: [] }]
      responses:
        "204":
          description: The challenge is gone. If a retry gets `challenge_not_found`, the first attempt worked.
        "403": { $ref: "#/components/responses/NotHost" }
        "404": { $ref: "#/components/responses/ChallengeNotFound" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/StoreUnavailable" }

  /challenges/{id}/games:
    parameters:
      - $ref: "#/components/parameters/ChallengeId"
    post:
      tags: [Challenges]
      operationId: joinChallenge
      summary: Join, and start round 1
      description: |
        The reply is an ordinary game. Keep its id, which is the player's only credential. A retry with the same
        `request_id` and name gets the same game, even after the close. The host's key lets you join a locked challenge.
      security: [{}, { HostKey: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Entry" }
            example: { player: Ada }
      responses:
        "201":
          description: The player's first game.
          headers:
            Location: { $ref: "#/components/headers/GameLocation" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Game" }
              examples:
                round: { $ref: "#/components/examples/FirstRound" }
                waiting: { $ref: "#/components/examples/WaitingRound" }
          links:
            playGuess: { $ref: "#/components/links/PlayGuess" }
            getGame: { $ref: "#/components/links/GetGame" }
            resignGame: { $ref: "#/components/links/ResignGame" }
            startNextRound: { $ref: "#/components/links/StartNextRound" }
            getStandings: { $ref: "#/components/links/GetStandings" }
            listPlayerGames: { $ref: "#/components/links/ListPlayerGames" }
            removePlayer: { $ref: "#/components/links/RemovePlayer" }
        "400":
          description: "`invalid_json`: the body is not a JSON object in UTF-8. `invalid_field`: the field in `field` is wrong."
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
              examples:
                invalid_field: { $ref: "#/components/examples/InvalidPlayer" }
                invalid_json: { $ref: "#/components/examples/InvalidJson" }
        "403":
          description: "`challenge_locked`: only the host can add a player. `player_removed`: this is a retry, and the host has just removed the player."
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
              examples:
                challenge_locked: { $ref: "#/components/examples/ChallengeLocked" }
                player_removed: { $ref: "#/components/examples/PlayerRemoved" }
        "404":
          description: "`challenge_not_found`: the id is unknown, expired or malformed. `game_not_found`: this is a retry, and the store has lost the game."
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
              examples:
                challenge_not_found: { $ref: "#/components/examples/ChallengeNotFound" }
                game_not_found: { $ref: "#/components/examples/GameNotFound" }
        "409":
          description: "`challenge_closed`, `name_taken` or `challenge_full`, in that order."
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
              examples:
                name_taken: { $ref: "#/components/examples/NameTaken" }
                challenge_closed: { $ref: "#/components/examples/ChallengeClosed" }
                challenge_full: { $ref: "#/components/examples/ChallengeFull" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      tags: [Host]
      operationId: listPlayerGames
      summary: List a player's games
      description: The ids work on the ordinary routes. Use them to grade, to watch, or to give someone back their seat.
      security: [{ HostKey: [] }]
      parameters:
        - $ref: "#/components/parameters/Player"
      responses:
        "200":
          description: The games that the player has started, from round 1 on.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/PlayerGames" }
              example:
                player: Ada
                games:
                  - { round: 1, id: 0b6f2c1e-6a0e-4d0b-9a54-3f1c2d7e8a90, status: won, end_reason: solved, guesses: 4 }
                  - { round: 2, id: 5e8a3b70-1c4d-4f29-b6e3-9d02a7c41f85, status: in_progress, guesses: 1 }
          links:
            getFirstGame: { operationId: getGame, parameters: { id: "$response.body#/games/0/id" } }
        "400": { $ref: "#/components/responses/InvalidPlayerParameter" }
        "403": { $ref: "#/components/responses/NotHost" }
        "404": { $ref: "#/components/responses/PlayerNotFound" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/StoreUnavailable" }
    delete:
      tags: [Host]
      operationId: removePlayer
      summary: Remove a player
      description: |
        This erases the name and frees the seat, even after the close. All the player's games then answer `player_removed`,
        and can be deleted. The player can join again, unless the challenge is locked.
        Take care when you retry: if someone has joined under that name since, the retry removes them.
      security: [{ HostKey: [] }]
      parameters:
        - $ref: "#/components/parameters/Player"
      responses:
        "204":
          description: The player is removed. If a retry gets `player_not_found`, the first attempt worked.
        "400": { $ref: "#/components/responses/InvalidPlayerParameter" }
        "403": { $ref: "#/components/responses/NotHost" }
        "404": { $ref: "#/components/responses/PlayerNotFound" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/StoreUnavailable" }

  /games/{id}/next:
    parameters:
      - $ref: "#/components/parameters/GameId"
    post:
      tags: [Challenges]
      operationId: startNextRound
      summary: Start the round after this game
      description: A retry gets the same game, as it stands now, even after the close. A body is ignored.
      responses:
        "201":
          description: The player's next game.
          headers:
            Location: { $ref: "#/components/headers/GameLocation" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Game" }
              examples:
                round: { $ref: "#/components/examples/SecondRound" }
          links:
            playGuess: { $ref: "#/components/links/PlayGuess" }
            getGame: { $ref: "#/components/links/GetGame" }
            resignGame: { $ref: "#/components/links/ResignGame" }
            startNextRound: { $ref: "#/components/links/StartNextRound" }
            getStandings: { $ref: "#/components/links/GetStandings" }
        "403": { $ref: "#/components/responses/PlayerRemoved" }
        "404": { $ref: "#/components/responses/GameOrChallengeNotFound" }
        "409":
          description: "`no_next_round`, `game_in_progress` or `challenge_closed`, in that order."
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
              examples:
                no_next_round: { $ref: "#/components/examples/NoNextRound" }
                game_in_progress: { $ref: "#/components/examples/GameInProgress" }
                challenge_closed: { $ref: "#/components/examples/ChallengeClosed" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /games/{id}/hint:
    parameters:
      - $ref: "#/components/parameters/GameId"
    get:
      tags: [Coach]
      operationId: getHint
      summary: Ask for the best next guess
      description: It changes nothing in the game.
      responses:
        "200": { $ref: "#/components/responses/Hint" }
        "403": { $ref: "#/components/responses/CoachForbidden" }
        "404": { $ref: "#/components/responses/GameOrChallengeNotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/SolverUnavailable" }

  /games/{id}/review:
    parameters:
      - $ref: "#/components/parameters/GameId"
    get:
      tags: [Coach]
      operationId: getReview
      summary: Compare each guess with the best one
      description: You can ask during the game or after it. Each turn is judged with the guesses that were left at that turn.
      responses:
        "200":
          description: The first 20 turns.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Review" }
              example:
                turns:
                  - turn: 1
                    guess: "1111"
                    keys: p
                    candidates_before: 1296
                    candidates_after: 500
                    possible: true
                    best_guess: "1123"
                    cost: 0.5347222222222222
                    optimal: true
                    expected_guesses: 4.875
                    best_expected_guesses: 4.340277777777778
                    win_probability: 1
                    best_win_probability: 1
                truncated: false
        "403": { $ref: "#/components/responses/CoachForbidden" }
        "404": { $ref: "#/components/responses/GameOrChallengeNotFound" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/SolverUnavailable" }

  /hints:
    post:
      tags: [Coach]
      operationId: getHintForClues
      summary: Ask for the best guess in a game played elsewhere
      description: Send the clues so far. If they fit a code and include a win, you get 409 `game_over`.
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Position" }
            example: { guesses: [{ guess: "1122", keys: pv }], remaining_guesses: 9 }
      responses:
        "200":
          description: The best guess that the solver can find.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Hint" }
              example: { guess: "1314", candidates: 208, possible: true, optimal: true, expected_guesses: 3.451923076923077, win_probability: 1 }
        "400":
          description: "`invalid_json` or `invalid_field`: the body is wrong. `contradictory_clues`: no code fits the clues up to `turn`."
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
              examples:
                contradictory_clues: { $ref: "#/components/examples/ContradictoryClues" }
                invalid_field: { $ref: "#/components/examples/InvalidField" }
                invalid_json: { $ref: "#/components/examples/InvalidJson" }
        "403": { $ref: "#/components/responses/HintsDisabled" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503":
          description: "`solver_busy`: the work could not start in time."
          headers:
            Retry-After: { $ref: "#/components/headers/RetryAfter" }
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
              examples:
                solver_busy: { $ref: "#/components/examples/SolverBusy" }

  /healthz:
    get:
      tags: [Service]
      operationId: getHealth
      summary: Is the process up?
      description: For liveness probes. It also gives the version, and says whether the server gives hints and keeps games over a restart.
      responses:
        "200":
          description: The process is up, whatever the state of the store.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Health" }
              example: { status: ok, version: v1.0.0, hints: true, durable: true }
        "405":
          description: "`method_not_allowed`: the path does not take this method. Every path can answer this."
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
              examples:
                method_not_allowed: { $ref: "#/components/examples/MethodNotAllowed" }

  /readyz:
    get:
      tags: [Service]
      operationId: getReadiness
      summary: Can games be played?
      description: For load balancers. A store that is merely full counts as ready.
      responses:
        "200":
          description: Games can be played.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Readiness" }
              example: { status: ok }
        "503": { $ref: "#/components/responses/StoreUnavailable" }

  /openapi.yaml:
    get:
      tags: [Service]
      operationId: getSpecYaml
      summary: This spec as YAML
      description: The file as it is written, with its comments.
      responses:
        "200":
          description: The OpenAPI document.
          content:
            application/yaml:
              schema: { type: string, example: "openapi: 3.0.3" }
        "429": { $ref: "#/components/responses/RateLimited" }

  /openapi.json:
    get:
      tags: [Service]
      operationId: getSpecJson
      summary: This spec as JSON
      description: For tools that read no YAML.
      responses:
        "200":
          description: The OpenAPI document.
          content:
            application/json:
              schema: { type: object }
        "429": { $ref: "#/components/responses/RateLimited" }

  /:
    get:
      tags: [Service]
      operationId: getWebGame
      summary: The web game
      description: A page for people, which plays through this API.
      responses:
        "200": { $ref: "#/components/responses/Page" }
        "304": { $ref: "#/components/responses/NotModified" }
        "429": { $ref: "#/components/responses/RateLimited" }

  /docs:
    get:
      tags: [Service]
      operationId: getReference
      summary: The interactive reference
      description: This spec as a page from which requests can be sent.
      responses:
        "200": { $ref: "#/components/responses/Page" }
        "304": { $ref: "#/components/responses/NotModified" }
        "429": { $ref: "#/components/responses/RateLimited" }

  /assets/{file}:
    get:
      tags: [Service]
      operationId: getAsset
      summary: A script, style sheet or image of the pages
      description: The files belong to the pages, and their names may change in any release.
      parameters:
        - { name: file, in: path, required: true, schema: { type: string }, example: manifest.webmanifest }
      responses:
        "200": { $ref: "#/components/responses/File" }
        "304": { $ref: "#/components/responses/NotModified" }
        "404": { $ref: "#/components/responses/FileNotFound" }
        "429": { $ref: "#/components/responses/RateLimited" }

  /qr.svg:
    get:
      tags: [Service]
      operationId: getQrCode
      summary: A QR code
      description: Proxies may log a query, so send only what is public, such as a challenge's link. Use POST for a private text.
      parameters:
        - { name: text, in: query, required: true, description: 1 to 512 bytes., schema: { type: string }, example: "http://192.168.1.20:8080/#daily" }
      responses:
        "200": { $ref: "#/components/responses/QrCode" }
        "400":
          description: "`invalid_field`: `text` is missing, too long, or not percent-encoded."
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
              examples:
                invalid_field: { $ref: "#/components/examples/InvalidText" }
        "429": { $ref: "#/components/responses/RateLimited" }
    post:
      tags: [Service]
      operationId: postQrCode
      summary: A QR code of a private text
      description: A body reaches no log, and the reply is not cached, so the text may be a seat's or a host's link.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/QrText" }
            example: { text: "http://192.168.1.20:8080/#0b6f2c1e-6a0e-4d0b-9a54-3f1c2d7e8a90" }
      responses:
        "200": { $ref: "#/components/responses/QrCode" }
        "400":
          description: "`invalid_json`: the body is not a JSON object in UTF-8. `invalid_field`: `text` is missing or too long."
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
              examples:
                invalid_field: { $ref: "#/components/examples/InvalidText" }
                invalid_json: { $ref: "#/components/examples/InvalidJson" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }

components:
  securitySchemes:
    HostKey:
      type: apiKey
      in: header
      name: Host-Key
      description: The `host_key` that came with a hosted challenge.

  parameters:
    Player:
      name: player
      in: query
      required: true
      description: The player's name, in any spelling that counts as the same name. Write a `+` in it as `%2B`.
      schema: { type: string }
      example: Ada
    GameId:
      name: id
      in: path
      required: true
      description: The id that came with the new game.
      schema: { type: string, format: uuid }
      example: 0b6f2c1e-6a0e-4d0b-9a54-3f1c2d7e8a90
    ChallengeId:
      name: id
      in: path
      required: true
      description: The id that came with the new challenge.
      schema: { type: string, format: uuid }
      example: 7c1d4e52-93b0-4f6a-8d27-5a1e0c9b3f48

  links:
    PlayGuess: { operationId: playGuess, parameters: { id: "$response.body#/id" } }
    GetGame: { operationId: getGame, parameters: { id: "$response.body#/id" } }
    GetHint: { operationId: getHint, parameters: { id: "$response.body#/id" } }
    GetReview: { operationId: getReview, parameters: { id: "$response.body#/id" } }
    ResignGame: { operationId: resignGame, parameters: { id: "$response.body#/id" } }
    DeleteGame: { operationId: deleteGame, parameters: { id: "$response.body#/id" } }
    StartNextRound: { operationId: startNextRound, parameters: { id: "$response.body#/id" } }
    JoinChallenge: { operationId: joinChallenge, parameters: { id: "$response.body#/id" } }
    GetChallenge: { operationId: getChallenge, parameters: { id: "$response.body#/id" } }
    GetStandings: { operationId: getChallenge, parameters: { id: "$response.body#/challenge/id" } }
    ChangeChallenge: { operationId: changeChallenge, parameters: { id: "$response.body#/id" } }
    DeleteChallenge: { operationId: deleteChallenge, parameters: { id: "$response.body#/id" } }
    ListPlayerGames:
      operationId: listPlayerGames
      parameters: { id: "$response.body#/challenge/id", player: "$response.body#/challenge/player" }
    RemovePlayer:
      operationId: removePlayer
      parameters: { id: "$response.body#/challenge/id", player: "$response.body#/challenge/player" }

  headers:
    GameLocation:
      description: The game's path.
      required: true
      schema: { type: string, example: /games/0b6f2c1e-6a0e-4d0b-9a54-3f1c2d7e8a90 }
    RetryAfter:
      description: Seconds to wait before trying again.
      required: true
      schema: { type: integer, minimum: 1 }

  schemas:
    NewGame:
      type: object
      additionalProperties: false
      example: { alphabet: "123456", length: 4 }
      properties:
        length: { $ref: "#/components/schemas/LengthOption" }
        alphabet: { $ref: "#/components/schemas/AlphabetOption" }
        max_guesses: { $ref: "#/components/schemas/GuessLimitOption" }
        allow_repeats: { $ref: "#/components/schemas/RepeatsOption" }
        code:
          description: Your own secret, for two players or a reproducible test. Defaults to a random one.
          type: string
          nullable: true
          example: "1234"
        daily:
          description: |
            Plays the puzzle of a date such as `2026-12-25`, or of `today` in UTC. One date and one board give everybody
            the same code. Any date that has begun somewhere is open. It cannot go with `code`.
          type: string
          nullable: true
        time_limit_seconds: { $ref: "#/components/schemas/TimeLimitOption" }
        allow_hints:
          description: "`false` refuses hints and the review until the game ends. Defaults to `true`."
          type: boolean
          nullable: true
          example: true
        hard_mode: { $ref: "#/components/schemas/HardModeOption" }
        request_id: { $ref: "#/components/schemas/RequestId" }

    ChallengeOptions:
      type: object
      additionalProperties: false
      example: { rounds: 3 }
      properties:
        length: { $ref: "#/components/schemas/LengthOption" }
        alphabet: { $ref: "#/components/schemas/AlphabetOption" }
        max_guesses: { $ref: "#/components/schemas/GuessLimitOption" }
        allow_repeats: { $ref: "#/components/schemas/RepeatsOption" }
        code:
          description: Your own secret, which all players get. It needs one round. Defaults to random ones.
          type: string
          nullable: true
          example: "1234"
        time_limit_seconds: { $ref: "#/components/schemas/TimeLimitOption" }
        allow_hints:
          description: Whether a game in play gets hints and the review. Defaults to `false`.
          type: boolean
          nullable: true
          example: false
        hard_mode: { $ref: "#/components/schemas/HardModeOption" }
        rounds:
          description: The games that each player plays. Defaults to 1.
          type: integer
          nullable: true
          minimum: 1
          maximum: 1000
          example: 1
        same_codes:
          description: |
            `true` gives all players the same code in each round, so a player can pass it on. `false` gives every game
            its own. Defaults to `true` if `code` is given, and else to `false`.
          type: boolean
          nullable: true
          example: true
        open_seconds:
          description: How long people can join and play. Defaults to 604800, a week.
          type: integer
          nullable: true
          minimum: 1
          maximum: 2592000
          example: 604800
        hosted:
          description: "`true` adds a `host_key` to the reply, with which you run the challenge. Defaults to `false`."
          type: boolean
          nullable: true
          example: true
        wait_for_start:
          description: "`true` lets players join, but not play until the host starts. It needs `hosted`. Defaults to `false`."
          type: boolean
          nullable: true
          example: false
        locked:
          description: "`true` lets only the host add players. It needs `hosted`. Defaults to `false`."
          type: boolean
          nullable: true
          example: false
        request_id: { $ref: "#/components/schemas/RequestId" }

    ChallengeChange:
      type: object
      additionalProperties: false
      example: { start_in_seconds: 3 }
      properties:
        start_in_seconds:
          description: |
            Starts play in this many seconds, and sets `starts_at`. Only the first start of a waiting challenge counts.
            `starts_at` is rounded down to a whole second, but no round is shorter than its time limit.
          type: integer
          nullable: true
          minimum: 0
          maximum: 60
          example: 3
        locked:
          description: Whether only the host can add players.
          type: boolean
          nullable: true
          example: true
        status:
          description: Closes the challenge for good, and times out every game in play. `expires_at` stays as it is.
          type: string
          nullable: true
          enum: [closed]
          example: closed
        next_challenge:
          description: The id of a rematch. You can replace it, even after the close, but not clear it. The server does not check that it exists.
          type: string
          format: uuid
          nullable: true
          example: 2f9a6c14-7d3b-4e85-a0c6-81b5d4e7f923

    Entry:
      type: object
      additionalProperties: false
      required: [player]
      example: { player: Ada }
      properties:
        player:
          description: |
            The name in the standings. The server trims it, collapses its white space, and drops control characters.
            It then needs 1 to 32 characters, and at least one must be a letter, a digit or a symbol.
            `Ada`, `ada` and `ＡＤＡ` are the same name, and invisible characters do not make a different one.
          type: string
          example: Ada
        request_id: { $ref: "#/components/schemas/RequestId" }

    QrText:
      type: object
      additionalProperties: false
      required: [text]
      example: { text: "http://192.168.1.20:8080/#daily" }
      properties:
        text: { type: string, description: 1 to 512 bytes., example: "http://192.168.1.20:8080/#daily" }

    RequestId:
      description: |
        A new UUID of version 4 or 7, which makes the request safe to retry. The same id with the same settings gets the
        same resource, for as long as that exists. Keep the id secret, since it leads to the resource and to a chosen `code`.
      type: string
      format: uuid
      nullable: true

    LengthOption:
      description: Digits in the code. Defaults to the length of `code` if that is given, else 4.
      type: integer
      nullable: true
      minimum: 1
      maximum: 10
      example: 4

    GuessLimitOption:
      description: The guess limit. Defaults to 10; ask for 10000 to play until solved.
      type: integer
      nullable: true
      minimum: 1
      maximum: 10000
      example: 10

    TimeLimitOption:
      description: The seconds for one game, after which it is lost. Defaults to no limit.
      type: integer
      nullable: true
      minimum: 1
      maximum: 86400
      example: 120

    AlphabetOption:
      description: The 2 to 10 different digits that codes are made of. Defaults to `123456`.
      type: string
      nullable: true
      example: "123456"

    RepeatsOption:
      description: Whether a digit may appear twice in the code and in a guess. Defaults to `true`.
      type: boolean
      nullable: true
      example: true

    HardModeOption:
      description: |
        `true` allows only guesses that could still be the code. Hints and reviews then follow that rule too.
        Defaults to `false`.
      type: boolean
      nullable: true
      example: true

    NewGuess:
      type: object
      additionalProperties: false
      required: [guess]
      example: { guess: "1234" }
      properties:
        guess:
          description: As many digits as the game's `length`, each from its `alphabet`.
          type: string
          example: "2536"
        turn:
          description: The turn that this guess is for, which makes a retry safe. Defaults to the next one.
          type: integer
          nullable: true
          minimum: 1
          maximum: 10000
          example: 1

    Game:
      type: object
      required: [id, status, length, alphabet, max_guesses, allow_repeats, allow_hints, remaining_guesses, guesses, created_at, expires_at]
      properties:
        id: { type: string, format: uuid }
        status: { $ref: "#/components/schemas/Status" }
        end_reason: { $ref: "#/components/schemas/EndReason" }
        code: { $ref: "#/components/schemas/RevealedCode" }
        length: { type: integer, minimum: 1, maximum: 10 }
        alphabet: { type: string, pattern: "^[0-9]{2,10}$", description: "The digits in use, sorted." }
        max_guesses: { type: integer, minimum: 1, maximum: 10000 }
        allow_repeats: { type: boolean }
        allow_hints: { type: boolean, description: Whether the game gets hints and the review while it is in play. }
        hard_mode: { type: boolean, description: "Present only if it is `true`." }
        daily: { type: string, format: date, description: The date of a daily puzzle. }
        time_limit_seconds: { $ref: "#/components/schemas/TimeLimit" }
        challenge: { $ref: "#/components/schemas/Round" }
        remaining_guesses: { $ref: "#/components/schemas/RemainingGuesses" }
        guesses:
          type: array
          description: Every guess so far, oldest first.
          items: { $ref: "#/components/schemas/PlayedGuess" }
        created_at: { type: string, format: date-time, description: "In UTC and whole seconds, like every time." }
        deadline:
          type: string
          format: date-time
          description: |
            When the game times out. That is at its time limit or at its challenge's close, whichever is first.
            Until a host sets the start, it is the challenge's close. It changes when the host starts or closes
            the challenge. For a countdown, compare it with the reply's `Date` header, since a device's clock may be wrong.
        ended_at: { type: string, format: date-time, description: Absent until the game ends. }
        expires_at: { type: string, format: date-time, description: "When the game will be forgotten. A move puts it off, unless there is a `deadline`." }

    Round:
      description: Present in a challenge's game.
      type: object
      required: [id, player, round, rounds]
      properties:
        id: { type: string, format: uuid, description: The challenge's id. }
        player: { type: string, description: The name as the standings show it. }
        round: { type: integer, minimum: 1, maximum: 1000 }
        rounds: { type: integer, minimum: 1, maximum: 1000 }
        waiting: { type: boolean, description: "Present only if it is `true`: the game cannot be played until the challenge starts." }

    Challenge:
      type: object
      required:
        [id, status, length, alphabet, max_guesses, allow_repeats, allow_hints, rounds, same_codes, standings, created_at, closes_at, expires_at]
      properties:
        id: { type: string, format: uuid }
        host_key: { type: string, description: "Runs a hosted challenge. It comes only in the reply that opens the challenge; keep it secret." }
        status: { type: string, enum: [open, closed], description: "Once it is `closed`, only the host's removal of a player changes the standings." }
        length: { type: integer, minimum: 1, maximum: 10 }
        alphabet: { type: string, pattern: "^[0-9]{2,10}$" }
        max_guesses: { type: integer, minimum: 1, maximum: 10000 }
        allow_repeats: { type: boolean }
        allow_hints: { type: boolean }
        hard_mode: { type: boolean, description: "Present only if it is `true`." }
        time_limit_seconds: { $ref: "#/components/schemas/TimeLimit" }
        rounds: { type: integer, minimum: 1, maximum: 1000 }
        same_codes: { type: boolean }
        hosted: { type: boolean, description: "Present only if it is `true`. Only then are there `wait_for_start`, `locked` and `waiting`." }
        wait_for_start: { type: boolean, description: "Whether the challenge was opened with `wait_for_start`. Use it to give a rematch the same rules." }
        locked: { type: boolean, description: Whether only the host can add players. }
        waiting: { type: boolean, description: Whether play is still to start. }
        starts_at: { type: string, format: date-time, description: When play starts. Absent until the host sets it. }
        next_challenge: { type: string, format: uuid, description: The id of a rematch. Absent until the host sets it. }
        standings:
          type: array
          maxItems: 1000
          description: Everyone who has joined, the lowest score first. Equal scores stand in the order of joining.
          items: { $ref: "#/components/schemas/Standing" }
        unreadable_players: { type: integer, minimum: 1, description: How many players have no row because their record is damaged. Absent if none. }
        created_at: { type: string, format: date-time }
        closes_at: { type: string, format: date-time, description: When joining and play end. }
        expires_at: { type: string, format: date-time, description: When the challenge and its games will be forgotten. }

    Standing:
      description: |
        `round`, `status`, `end_reason`, `guesses`, `deadline` and `ended_at` describe the player's latest game.
        If the store has lost that game or cannot read it, it is `lost`, with the `end_reason` `missing`.
      type: object
      required: [rank, player, score, wins, round, status, guesses]
      properties:
        rank: { type: integer, minimum: 1, description: "Equal scores share a rank: 1, 1, 3." }
        player: { type: string }
        score:
          description: A round that was won counts its guesses. Any other round counts `max_guesses` + 1, whether it was played or not.
          type: integer
          minimum: 1
        wins: { type: integer, minimum: 0, description: The rounds won. }
        round: { type: integer, minimum: 1, maximum: 1000 }
        status: { $ref: "#/components/schemas/Status" }
        end_reason: { $ref: "#/components/schemas/EndReason" }
        guesses: { type: integer, minimum: 0, description: How many guesses were played. }
        deadline:
          type: string
          format: date-time
          description: |
            Present if the game is in play or has timed out, and its deadline is before the close. So a `timed_out`
            row without a deadline was cut off by the close, or ran out of time in the same second.
        ended_at: { type: string, format: date-time, description: "When the game ended. It has no say in the rank. Absent in play, or if the game is missing." }

    PlayerGames:
      type: object
      required: [player, games]
      properties:
        player: { type: string, description: The name as the standings show it. }
        games:
          type: array
          maxItems: 1000
          items: { $ref: "#/components/schemas/GameSummary" }

    GameSummary:
      description: A game that the store has lost or cannot read is `lost`, with the `end_reason` `missing`.
      type: object
      required: [round, id, status, guesses]
      properties:
        round: { type: integer, minimum: 1, maximum: 1000 }
        id: { type: string, format: uuid }
        status: { $ref: "#/components/schemas/Status" }
        end_reason: { $ref: "#/components/schemas/EndReason" }
        guesses: { type: integer, minimum: 0, description: How many guesses were played. }

    TimeLimit:
      description: The time limit in seconds. Absent if the game has none.
      type: integer
      minimum: 1
      maximum: 86400

    PlayedGuess:
      type: object
      required: [turn, guess, keys, p, v]
      properties:
        turn: { $ref: "#/components/schemas/Turn" }
        guess: { $ref: "#/components/schemas/Code" }
        keys: { $ref: "#/components/schemas/Keys" }
        p: { $ref: "#/components/schemas/KeyCount" }
        v: { $ref: "#/components/schemas/KeyCount" }

    GuessResult:
      type: object
      required: [turn, guess, keys, p, v, status, remaining_guesses]
      properties:
        turn: { $ref: "#/components/schemas/Turn" }
        guess: { $ref: "#/components/schemas/Code" }
        keys: { $ref: "#/components/schemas/Keys" }
        p: { $ref: "#/components/schemas/KeyCount" }
        v: { $ref: "#/components/schemas/KeyCount" }
        status: { $ref: "#/components/schemas/Status" }
        end_reason: { $ref: "#/components/schemas/EndReason" }
        code: { $ref: "#/components/schemas/RevealedCode" }
        remaining_guesses: { $ref: "#/components/schemas/RemainingGuesses" }

    Position:
      type: object
      additionalProperties: false
      example: { guesses: [{ guess: "1122", keys: pv }] }
      properties:
        length:
          description: Digits in the code. Defaults to 4.
          type: integer
          nullable: true
          minimum: 1
          maximum: 10
          example: 4
        alphabet: { $ref: "#/components/schemas/AlphabetOption" }
        allow_repeats: { $ref: "#/components/schemas/RepeatsOption" }
        hard_mode: { $ref: "#/components/schemas/HardModeOption" }
        remaining_guesses:
          description: The guesses that you still have. Defaults to no limit.
          type: integer
          nullable: true
          minimum: 1
          maximum: 10000
          example: 9
        guesses:
          description: The clues so far, oldest first. A game's `guesses` can be sent as it is.
          type: array
          nullable: true
          maxItems: 100
          items: { $ref: "#/components/schemas/Clue" }

    Clue:
      type: object
      additionalProperties: false
      required: [guess, keys]
      example: { guess: "1122", keys: pv }
      properties:
        guess: { type: string, example: "1122" }
        keys: { type: string, description: "`p` and `v` in any order and letter case; empty for none.", example: pv }
        turn: { type: integer, nullable: true, minimum: 1, maximum: 10000, description: Ignored. }
        p: { type: integer, nullable: true, minimum: 0, maximum: 10, description: Must agree with `keys`. }
        v: { type: integer, nullable: true, minimum: 0, maximum: 10, description: Must agree with `keys`. }

    Hint:
      description: Which of several equally good guesses comes back may differ between releases.
      type: object
      required: [guess, candidates, possible, optimal]
      properties:
        guess: { $ref: "#/components/schemas/Code" }
        candidates: { $ref: "#/components/schemas/Candidates" }
        possible: { type: boolean, description: "Whether the guess could be the code. A guess that cannot may tell you more. In hard mode this is always true." }
        optimal:
          description: |
            `true` is a proof that no guess gives a better chance to win in the guesses left, and that no guess gives
            the same chance in fewer guesses on average. The proof takes all candidates as equally likely.
            `false` only means that there is no proof.
          type: boolean
        expected_guesses: { $ref: "#/components/schemas/ExpectedGuesses" }
        win_probability: { type: number, format: double, minimum: 0, maximum: 1, description: "The chance to win with best play. Only with `optimal: true`." }

    Review:
      type: object
      required: [turns, truncated]
      properties:
        turns:
          type: array
          maxItems: 20
          items: { $ref: "#/components/schemas/ReviewedTurn" }
        truncated: { type: boolean, description: Whether the game has more turns than these. }

    ReviewedTurn:
      type: object
      required: [turn, guess, keys, candidates_before, candidates_after, possible, best_guess, cost, optimal]
      properties:
        turn: { $ref: "#/components/schemas/Turn" }
        guess: { $ref: "#/components/schemas/Code" }
        keys: { $ref: "#/components/schemas/Keys" }
        candidates_before: { $ref: "#/components/schemas/Candidates" }
        candidates_after: { $ref: "#/components/schemas/Candidates" }
        possible: { type: boolean, description: Whether the played guess could have been the code. }
        best_guess: { type: string, pattern: "^[0-9]{1,10}$", description: "The hint for that turn, or the played guess if it was as good." }
        cost:
          description: |
            How many guesses the played guess adds on average, compared with `best_guess`. With `optimal: true` the cost
            is exact. Otherwise it is an estimate, good to about one decimal. Only in hard mode can it be more than 1.
          type: number
          format: double
          minimum: 0
        optimal: { type: boolean, description: "Whether `best_guess` and `cost` are proven. It does not judge the played guess." }
        expected_guesses: { $ref: "#/components/schemas/ExpectedGuesses" }
        best_expected_guesses: { $ref: "#/components/schemas/ExpectedGuesses" }
        win_probability:
          { type: number, format: double, minimum: 0, maximum: 1, description: "The chance to win with the played guess, and best play after it. Only with `optimal: true`." }
        best_win_probability: { type: number, format: double, minimum: 0, maximum: 1, description: "The chance to win with `best_guess`. Only with `optimal: true`." }

    Candidates:
      description: The number of codes that fit the clues.
      type: integer
      format: int64
      minimum: 1

    ExpectedGuesses:
      description: |
        The average number of guesses from this one on, with best play after it, stopping at the limit.
        Only with `optimal: true`.
      type: number
      format: double
      minimum: 1

    Status:
      description: This list will never grow. A right guess on the last turn wins.
      type: string
      enum: [in_progress, won, lost]

    EndReason:
      description: Absent until the game ends. `KnownEndReason` has today's values; the list may grow.
      type: string

    # The fields stay open strings, so that a generated client can read the replies of a later release.
    KnownEndReason:
      description: The values of `end_reason` in this release.
      type: string
      enum: [solved, out_of_guesses, resigned, timed_out, missing]

    KnownRule:
      description: The values of `rule` in this release.
      type: string
      enum: [length, alphabet, repeat]

    KnownReason:
      description: The values of `reason` in this release.
      type: string
      enum:
        - invalid_json
        - invalid_field
        - contradictory_clues
        - hints_disabled
        - not_host
        - challenge_locked
        - player_removed
        - not_found
        - game_not_found
        - challenge_not_found
        - player_not_found
        - method_not_allowed
        - game_over
        - turn_conflict
        - guess_ignores_clue
        - challenge_not_started
        - challenge_closed
        - challenge_full
        - name_taken
        - no_next_round
        - game_in_progress
        - game_in_challenge
        - body_too_large
        - rate_limited
        - internal
        - store_full
        - store_unavailable
        - solver_busy

    Code:
      type: string
      pattern: "^[0-9]{1,10}$"

    RevealedCode:
      description: The secret. Absent until the game ends, even if you chose it.
      type: string
      pattern: "^[0-9]{1,10}$"

    Keys:
      description: |
        A `p` for each digit in the right place, then a `v` for each other digit that the code holds elsewhere.
        No digit of the code or the guess counts twice.
      type: string
      pattern: "^p*v*$"

    KeyCount:
      description: How often that letter appears in `keys`.
      type: integer
      minimum: 0
      maximum: 10

    Turn:
      description: Counted from 1.
      type: integer
      minimum: 1
      maximum: 10000

    RemainingGuesses:
      description: "`max_guesses` minus the guesses played, even after the game has ended."
      type: integer
      minimum: 0
      maximum: 10000

    Health:
      type: object
      required: [status, version, hints, durable]
      properties:
        status: { type: string, enum: [ok] }
        version: { type: string }
        hints: { type: boolean, description: Whether the Coach operations are on. }
        durable: { type: boolean, description: "Whether games outlast a restart of this server. It is `false` only for the memory store." }

    Readiness:
      type: object
      required: [status]
      properties:
        status: { type: string, enum: [ok] }

    Problem:
      description: |
        An RFC 9457 problem of at most 1 KiB. Besides the reasons that each operation names, an unknown path
        gets 404 `not_found`, and a wrong method gets 405 `method_not_allowed` with an `Allow` header.
      type: object
      required: [title, status, reason, detail]
      example:
        title: Bad Request
        status: 400
        reason: invalid_field
        field: length
        minimum: 1
        maximum: 10
        detail: length is the number 11; it must be a whole number from 1 to 10, without quotes
      properties:
        title: { type: string, description: The name of the HTTP status. }
        status: { type: integer, minimum: 400, maximum: 599 }
        reason:
          description: The cause for programs. `KnownReason` has today's values; the list may grow.
          type: string
        field: { type: string, description: "With `invalid_field`: the path of the field, counted from zero." }
        rule:
          description: With `invalid_field` for a guess or a code that does not fit the board. `KnownRule` has today's values; the list may grow.
          type: string
        minimum: { type: integer, description: "With `invalid_field` for a number out of range: the smallest value allowed." }
        maximum: { type: integer, description: "With `invalid_field` for a number out of range: the largest value allowed." }
        turn: { $ref: "#/components/schemas/Turn" }
        would_earn:
          description: "With `guess_ignores_clue`: the keys that the guess of `turn` would have earned, if the refused guess were the code."
          type: string
          pattern: "^p*v*$"
        next_turn: { type: integer, minimum: 1, maximum: 10000, description: "With `turn_conflict`: the turn that comes next." }
        detail: { type: string, description: The cause and the fix for people. The wording may change. }

  responses:
    Hint:
      description: The best guess that the solver can find.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Hint" }
          example: { guess: "1123", candidates: 1296, possible: true, optimal: true, expected_guesses: 4.340277777777778, win_probability: 1 }
    HintsDisabled:
      description: "`hints_disabled`: this server has the solver turned off."
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            hints_disabled: { $ref: "#/components/examples/HintsDisabled" }
    CoachForbidden:
      description: "`hints_disabled`: the server or the game allows no hints. `player_removed`: the host has removed the player."
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            hints_disabled: { $ref: "#/components/examples/HintsDisabled" }
            player_removed: { $ref: "#/components/examples/PlayerRemoved" }
    SolverUnavailable:
      description: "`solver_busy`: the work could not start, or finish, in time. `store_unavailable`: the store does not answer."
      headers:
        Retry-After: { $ref: "#/components/headers/RetryAfter" }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            solver_busy: { $ref: "#/components/examples/SolverBusy" }
            store_unavailable: { $ref: "#/components/examples/StoreUnavailable" }
    QrCode:
      description: The code, black on white and with its margin.
      content:
        image/svg+xml: {}
    Page:
      description: A page that loads nothing from other hosts.
      content:
        text/html: {}
    File:
      description: The file.
      content:
        "*/*": {}
    FileNotFound:
      description: "`not_found`: there is no such file."
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            not_found: { $ref: "#/components/examples/NotFound" }
    NotModified:
      description: The copy named in `If-None-Match` is current.
    BadRequest:
      description: "`invalid_json`: the body is not a JSON object in UTF-8. `invalid_field`: the field in `field` is wrong."
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            invalid_field: { $ref: "#/components/examples/InvalidField" }
            out_of_range: { $ref: "#/components/examples/OutOfRange" }
            invalid_json: { $ref: "#/components/examples/InvalidJson" }
    GameNotFound:
      description: "`game_not_found`: the id is unknown, expired or malformed."
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            game_not_found: { $ref: "#/components/examples/GameNotFound" }
    ChallengeNotFound:
      description: "`challenge_not_found`: the id is unknown, expired or malformed."
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            challenge_not_found: { $ref: "#/components/examples/ChallengeNotFound" }
    GameOrChallengeNotFound:
      description: "`game_not_found`: the id is unknown, expired or malformed. `challenge_not_found`: the game's challenge is gone."
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            game_not_found: { $ref: "#/components/examples/GameNotFound" }
            challenge_not_found: { $ref: "#/components/examples/ChallengeNotFound" }
    PlayerNotFound:
      description: "`challenge_not_found`: the id is unknown, expired or malformed. `player_not_found`: nobody has that name."
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            player_not_found: { $ref: "#/components/examples/PlayerNotFound" }
            challenge_not_found: { $ref: "#/components/examples/ChallengeNotFound" }
    InvalidPlayerParameter:
      description: "`invalid_field`: `player` is missing, or is no valid name."
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            invalid_field: { $ref: "#/components/examples/InvalidPlayer" }
    NotHost:
      description: "`not_host`: the key is missing or wrong, or the challenge has no host."
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            not_host: { $ref: "#/components/examples/NotHost" }
    PlayerRemoved:
      description: "`player_removed`: the host has removed the player of this game."
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            player_removed: { $ref: "#/components/examples/PlayerRemoved" }
    Conflict:
      description: "`game_over`: the game has ended."
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            game_over: { $ref: "#/components/examples/GameOver" }
    TooLarge:
      description: "`body_too_large`: the body is over 16 KiB."
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            body_too_large: { $ref: "#/components/examples/BodyTooLarge" }
    RateLimited:
      description: "`rate_limited`: this client has sent too many requests, or started too many games."
      headers:
        Retry-After: { $ref: "#/components/headers/RetryAfter" }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            rate_limited: { $ref: "#/components/examples/RateLimited" }
    Internal:
      description: "`internal`: a fault in the server."
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            internal: { $ref: "#/components/examples/Internal" }
    Unavailable:
      description: "`store_full`: there is no room for more. `store_unavailable`: the store does not answer."
      headers:
        Retry-After: { $ref: "#/components/headers/RetryAfter" }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            store_full: { $ref: "#/components/examples/StoreFull" }
            store_unavailable: { $ref: "#/components/examples/StoreUnavailable" }
    StoreUnavailable:
      description: "`store_unavailable`: the store does not answer."
      headers:
        Retry-After: { $ref: "#/components/headers/RetryAfter" }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            store_unavailable: { $ref: "#/components/examples/StoreUnavailable" }

  examples:
    NewGame:
      value:
        id: 0b6f2c1e-6a0e-4d0b-9a54-3f1c2d7e8a90
        status: in_progress
        length: 4
        alphabet: "123456"
        max_guesses: 10
        allow_repeats: true
        allow_hints: true
        remaining_guesses: 10
        guesses: []
        created_at: "2026-12-25T10:00:00Z"
        expires_at: "2026-12-26T10:00:00Z"
    WonGame:
      value:
        id: 0b6f2c1e-6a0e-4d0b-9a54-3f1c2d7e8a90
        status: won
        end_reason: solved
        code: "1234"
        length: 4
        alphabet: "123456"
        max_guesses: 10
        allow_repeats: true
        allow_hints: true
        remaining_guesses: 8
        guesses:
          - { turn: 1, guess: "2536", keys: pv, p: 1, v: 1 }
          - { turn: 2, guess: "1234", keys: pppp, p: 4, v: 0 }
        created_at: "2026-12-25T10:00:00Z"
        ended_at: "2026-12-25T10:00:41Z"
        expires_at: "2026-12-26T10:00:41Z"
    ResignedGame:
      value:
        id: 0b6f2c1e-6a0e-4d0b-9a54-3f1c2d7e8a90
        status: lost
        end_reason: resigned
        code: "1234"
        length: 4
        alphabet: "123456"
        max_guesses: 10
        allow_repeats: true
        allow_hints: true
        remaining_guesses: 10
        guesses: []
        created_at: "2026-12-25T10:00:00Z"
        ended_at: "2026-12-25T10:00:05Z"
        expires_at: "2026-12-26T10:00:05Z"
    GameInPlay:
      value:
        id: 0b6f2c1e-6a0e-4d0b-9a54-3f1c2d7e8a90
        status: in_progress
        length: 4
        alphabet: "123456"
        max_guesses: 10
        allow_repeats: true
        allow_hints: true
        remaining_guesses: 8
        guesses:
          - { turn: 1, guess: "2536", keys: pv, p: 1, v: 1 }
          - { turn: 2, guess: "1243", keys: ppvv, p: 2, v: 2 }
        created_at: "2026-12-25T10:00:00Z"
        expires_at: "2026-12-26T10:00:30Z"
    GameOutOfGuesses:
      value:
        id: 0b6f2c1e-6a0e-4d0b-9a54-3f1c2d7e8a90
        status: lost
        end_reason: out_of_guesses
        code: "1234"
        length: 4
        alphabet: "123456"
        max_guesses: 2
        allow_repeats: true
        allow_hints: true
        remaining_guesses: 0
        guesses:
          - { turn: 1, guess: "2536", keys: pv, p: 1, v: 1 }
          - { turn: 2, guess: "1243", keys: ppvv, p: 2, v: 2 }
        created_at: "2026-12-25T10:00:00Z"
        ended_at: "2026-12-25T10:00:30Z"
        expires_at: "2026-12-26T10:00:30Z"
    TimedGame:
      value:
        id: 0b6f2c1e-6a0e-4d0b-9a54-3f1c2d7e8a90
        status: in_progress
        length: 4
        alphabet: "123456"
        max_guesses: 10
        allow_repeats: true
        allow_hints: true
        time_limit_seconds: 120
        remaining_guesses: 10
        guesses: []
        created_at: "2026-12-25T10:00:00Z"
        deadline: "2026-12-25T10:02:01Z"
        expires_at: "2026-12-26T10:02:01Z"
    TimedOutGame:
      value:
        id: 0b6f2c1e-6a0e-4d0b-9a54-3f1c2d7e8a90
        status: lost
        end_reason: timed_out
        code: "1234"
        length: 4
        alphabet: "123456"
        max_guesses: 10
        allow_repeats: true
        allow_hints: true
        time_limit_seconds: 120
        remaining_guesses: 9
        guesses:
          - { turn: 1, guess: "2536", keys: pv, p: 1, v: 1 }
        created_at: "2026-12-25T10:00:00Z"
        deadline: "2026-12-25T10:02:01Z"
        ended_at: "2026-12-25T10:02:01Z"
        expires_at: "2026-12-26T10:02:01Z"
    HardModeGame:
      value:
        id: 0b6f2c1e-6a0e-4d0b-9a54-3f1c2d7e8a90
        status: in_progress
        length: 4
        alphabet: "123456"
        max_guesses: 10
        allow_repeats: true
        allow_hints: true
        hard_mode: true
        remaining_guesses: 10
        guesses: []
        created_at: "2026-12-25T10:00:00Z"
        expires_at: "2026-12-26T10:00:00Z"
    DailyGame:
      value:
        id: 0b6f2c1e-6a0e-4d0b-9a54-3f1c2d7e8a90
        status: in_progress
        length: 4
        alphabet: "123456"
        max_guesses: 10
        allow_repeats: true
        allow_hints: false
        daily: "2026-12-25"
        remaining_guesses: 10
        guesses: []
        created_at: "2026-12-25T10:00:00Z"
        expires_at: "2026-12-26T10:00:00Z"
    FirstRound:
      value:
        id: 0b6f2c1e-6a0e-4d0b-9a54-3f1c2d7e8a90
        status: in_progress
        length: 4
        alphabet: "123456"
        max_guesses: 10
        allow_repeats: true
        allow_hints: false
        challenge: { id: 7c1d4e52-93b0-4f6a-8d27-5a1e0c9b3f48, player: Ada, round: 1, rounds: 2 }
        remaining_guesses: 10
        guesses: []
        created_at: "2026-12-25T10:01:00Z"
        deadline: "2027-01-01T10:00:01Z"
        expires_at: "2027-05-01T10:00:01Z"
    WaitingRound:
      value:
        id: 0b6f2c1e-6a0e-4d0b-9a54-3f1c2d7e8a90
        status: in_progress
        length: 4
        alphabet: "123456"
        max_guesses: 10
        allow_repeats: true
        allow_hints: false
        challenge: { id: 7c1d4e52-93b0-4f6a-8d27-5a1e0c9b3f48, player: Ada, round: 1, rounds: 2, waiting: true }
        remaining_guesses: 10
        guesses: []
        created_at: "2026-12-25T10:01:00Z"
        deadline: "2027-01-01T10:00:01Z"
        expires_at: "2027-05-01T10:00:01Z"
    SecondRound:
      value:
        id: 5e8a3b70-1c4d-4f29-b6e3-9d02a7c41f85
        status: in_progress
        length: 4
        alphabet: "123456"
        max_guesses: 10
        allow_repeats: true
        allow_hints: false
        challenge: { id: 7c1d4e52-93b0-4f6a-8d27-5a1e0c9b3f48, player: Ada, round: 2, rounds: 2 }
        remaining_guesses: 10
        guesses: []
        created_at: "2026-12-25T10:03:00Z"
        deadline: "2027-01-01T10:00:01Z"
        expires_at: "2027-05-01T10:00:01Z"

    EmptyChallenge:
      value:
        id: 7c1d4e52-93b0-4f6a-8d27-5a1e0c9b3f48
        status: open
        length: 4
        alphabet: "123456"
        max_guesses: 10
        allow_repeats: true
        allow_hints: false
        rounds: 2
        same_codes: false
        standings: []
        created_at: "2026-12-25T10:00:00Z"
        closes_at: "2027-01-01T10:00:01Z"
        expires_at: "2027-05-01T10:00:01Z"
    OpenChallenge:
      value:
        id: 7c1d4e52-93b0-4f6a-8d27-5a1e0c9b3f48
        status: open
        length: 4
        alphabet: "123456"
        max_guesses: 10
        allow_repeats: true
        allow_hints: false
        rounds: 2
        same_codes: false
        standings:
          - { rank: 1, player: Ada, score: 14, wins: 1, round: 2, status: in_progress, guesses: 1 }
          - { rank: 2, player: Bo, score: 22, wins: 0, round: 1, status: in_progress, guesses: 4 }
        created_at: "2026-12-25T10:00:00Z"
        closes_at: "2027-01-01T10:00:01Z"
        expires_at: "2027-05-01T10:00:01Z"
    TimedChallenge:
      value:
        id: 7c1d4e52-93b0-4f6a-8d27-5a1e0c9b3f48
        status: open
        length: 4
        alphabet: "123456"
        max_guesses: 10
        allow_repeats: true
        allow_hints: false
        time_limit_seconds: 120
        rounds: 1
        same_codes: false
        standings:
          - { rank: 1, player: Ada, score: 11, wins: 0, round: 1, status: lost, end_reason: timed_out, guesses: 3, deadline: "2026-12-25T10:03:01Z", ended_at: "2026-12-25T10:03:01Z" }
          - { rank: 1, player: Bo, score: 11, wins: 0, round: 1, status: lost, end_reason: resigned, guesses: 2, ended_at: "2026-12-25T10:02:30Z" }
          - { rank: 1, player: Cy, score: 11, wins: 0, round: 1, status: in_progress, guesses: 1, deadline: "2026-12-25T10:05:01Z" }
        created_at: "2026-12-25T10:00:00Z"
        closes_at: "2027-01-01T10:00:01Z"
        expires_at: "2027-05-01T10:00:01Z"
    ClosedChallenge:
      value:
        id: 7c1d4e52-93b0-4f6a-8d27-5a1e0c9b3f48
        status: closed
        length: 4
        alphabet: "123456"
        max_guesses: 10
        allow_repeats: true
        allow_hints: false
        rounds: 2
        same_codes: false
        standings:
          - { rank: 1, player: Ada, score: 8, wins: 2, round: 2, status: won, end_reason: solved, guesses: 5, ended_at: "2026-12-25T10:08:00Z" }
          - { rank: 2, player: Bo, score: 16, wins: 1, round: 2, status: lost, end_reason: out_of_guesses, guesses: 10, ended_at: "2026-12-25T10:12:00Z" }
        created_at: "2026-12-25T10:00:00Z"
        closes_at: "2027-01-01T10:00:01Z"
        expires_at: "2027-05-01T10:00:01Z"
    DamagedChallenge:
      summary: The store has lost Ada's game, and cannot read another player's seat
      value:
        id: 7c1d4e52-93b0-4f6a-8d27-5a1e0c9b3f48
        status: open
        length: 4
        alphabet: "123456"
        max_guesses: 10
        allow_repeats: true
        allow_hints: false
        rounds: 1
        same_codes: false
        standings:
          - { rank: 1, player: Ada, score: 11, wins: 0, round: 1, status: lost, end_reason: missing, guesses: 0 }
        unreadable_players: 1
        created_at: "2026-12-25T10:00:00Z"
        closes_at: "2027-01-01T10:00:01Z"
        expires_at: "2027-05-01T10:00:01Z"
    HostedChallenge:
      value:
        id: 7c1d4e52-93b0-4f6a-8d27-5a1e0c9b3f48
        host_key: 4f1c9a7be2d8406593ac17f0d5b8e6a2
        status: open
        length: 4
        alphabet: "123456"
        max_guesses: 10
        allow_repeats: true
        allow_hints: false
        rounds: 2
        same_codes: false
        hosted: true
        wait_for_start: true
        locked: false
        waiting: true
        standings: []
        created_at: "2026-12-25T10:00:00Z"
        closes_at: "2027-01-01T10:00:01Z"
        expires_at: "2027-05-01T10:00:01Z"
    WaitingChallenge:
      value:
        id: 7c1d4e52-93b0-4f6a-8d27-5a1e0c9b3f48
        status: open
        length: 4
        alphabet: "123456"
        max_guesses: 10
        allow_repeats: true
        allow_hints: false
        rounds: 2
        same_codes: false
        hosted: true
        wait_for_start: true
        locked: false
        waiting: true
        standings:
          - { rank: 1, player: Ada, score: 22, wins: 0, round: 1, status: in_progress, guesses: 0 }
        created_at: "2026-12-25T10:00:00Z"
        closes_at: "2027-01-01T10:00:01Z"
        expires_at: "2027-05-01T10:00:01Z"
    StartingChallenge:
      value:
        id: 7c1d4e52-93b0-4f6a-8d27-5a1e0c9b3f48
        status: open
        length: 4
        alphabet: "123456"
        max_guesses: 10
        allow_repeats: true
        allow_hints: false
        rounds: 2
        same_codes: false
        hosted: true
        wait_for_start: true
        locked: true
        waiting: true
        starts_at: "2026-12-25T10:02:00Z"
        standings:
          - { rank: 1, player: Ada, score: 22, wins: 0, round: 1, status: in_progress, guesses: 0 }
        created_at: "2026-12-25T10:00:00Z"
        closes_at: "2027-01-01T10:00:01Z"
        expires_at: "2027-05-01T10:00:01Z"
    ChallengeWithRematch:
      value:
        id: 7c1d4e52-93b0-4f6a-8d27-5a1e0c9b3f48
        status: closed
        length: 4
        alphabet: "123456"
        max_guesses: 10
        allow_repeats: true
        allow_hints: false
        rounds: 2
        same_codes: false
        hosted: true
        wait_for_start: true
        locked: true
        waiting: false
        starts_at: "2026-12-25T10:02:00Z"
        next_challenge: 2f9a6c14-7d3b-4e85-a0c6-81b5d4e7f923
        standings:
          - { rank: 1, player: Ada, score: 8, wins: 2, round: 2, status: won, end_reason: solved, guesses: 5, ended_at: "2026-12-25T10:08:00Z" }
        created_at: "2026-12-25T10:00:00Z"
        closes_at: "2026-12-25T10:09:00Z"
        expires_at: "2027-05-01T10:00:01Z"

    InvalidJson:
      value: { title: Bad Request, status: 400, reason: invalid_json, detail: 'the body is an array of 0; it must be a JSON object, such as {"alphabet":"123456","length":4}' }
    InvalidField:
      value: { title: Bad Request, status: 400, reason: invalid_field, field: length, detail: "length is a string; it must be a whole number from 1 to 10, without quotes" }
    OutOfRange:
      value:
        title: Bad Request
        status: 400
        reason: invalid_field
        field: length
        minimum: 1
        maximum: 10
        detail: length is the number 11; it must be a whole number from 1 to 10, without quotes
    InvalidGuess:
      value: { title: Bad Request, status: 400, reason: invalid_field, field: guess, rule: length, detail: "guess has 3 digits; this game needs 4, each one of 123456" }
    InvalidPlayer:
      value: { title: Bad Request, status: 400, reason: invalid_field, field: player, detail: player has 0 characters; it needs 1 to 32 }
    InvalidText:
      value: { title: Bad Request, status: 400, reason: invalid_field, field: text, detail: text has 0 bytes; it needs 1 to 512 }
    ContradictoryClues:
      value: { title: Bad Request, status: 400, reason: contradictory_clues, turn: 1, detail: "no code fits the clues up to turn 1; check the keys of that turn, then any before it" }
    HintsDisabled:
      value: { title: Forbidden, status: 403, reason: hints_disabled, detail: this server gives no hints or reviews }
    NotHost:
      value: { title: Forbidden, status: 403, reason: not_host, detail: only the host can do this; send the host_key of this challenge in the header Host-Key }
    ChallengeLocked:
      value: { title: Forbidden, status: 403, reason: challenge_locked, detail: the challenge is locked; ask its host to let you in }
    PlayerRemoved:
      value: { title: Forbidden, status: 403, reason: player_removed, detail: the host has removed this player from the challenge }
    PlayerNotFound:
      value: { title: Not Found, status: 404, reason: player_not_found, detail: nobody in this challenge has that name }
    NotFound:
      value: { title: Not Found, status: 404, reason: not_found, detail: there is no such route; /docs lists them all }
    MethodNotAllowed:
      value: { title: Method Not Allowed, status: 405, reason: method_not_allowed, detail: this route does not take that method; the Allow header lists those it does }
    GameNotFound:
      value: { title: Not Found, status: 404, reason: game_not_found, detail: this game does not exist; it may have expired }
    ChallengeNotFound:
      value: { title: Not Found, status: 404, reason: challenge_not_found, detail: this challenge does not exist; it may have expired or been deleted }
    GameOver:
      value: { title: Conflict, status: 409, reason: game_over, detail: the game is over }
    ChallengeNotStarted:
      value: { title: Conflict, status: 409, reason: challenge_not_started, detail: the challenge has not started; wait for the host to start it }
    TurnConflict:
      value: { title: Conflict, status: 409, reason: turn_conflict, next_turn: 3, detail: "this guess is for turn 1, but the next turn is 3" }
    GuessIgnoresClue:
      value: { title: Conflict, status: 409, reason: guess_ignores_clue, turn: 1, would_earn: p, detail: "if the code were 1356, guess 1 (1122) would have earned p, not pv" }
    ChallengeClosed:
      value: { title: Conflict, status: 409, reason: challenge_closed, detail: the challenge has closed; its standings can still be read }
    NameTaken:
      value: { title: Conflict, status: 409, reason: name_taken, detail: someone in this challenge has that name; choose another }
    ChallengeFull:
      value: { title: Conflict, status: 409, reason: challenge_full, detail: the challenge is full; it has 1000 players }
    NoNextRound:
      value: { title: Conflict, status: 409, reason: no_next_round, detail: "there is no round after this game" }
    GameInProgress:
      value: { title: Conflict, status: 409, reason: game_in_progress, detail: this round is still in play; finish it or give up first }
    GameInChallenge:
      value: { title: Conflict, status: 409, reason: game_in_challenge, detail: a game that counts in a challenge cannot be deleted; resign to end it }
    BodyTooLarge:
      value: { title: Request Entity Too Large, status: 413, reason: body_too_large, detail: the body is over the limit of 16 KiB }
    RateLimited:
      value: { title: Too Many Requests, status: 429, reason: rate_limited, detail: too many requests; the limit is 0.001 a second }
    Internal:
      value: { title: Internal Server Error, status: 500, reason: internal, detail: the server failed; the cause is in its log }
    StoreFull:
      value: { title: Service Unavailable, status: 503, reason: store_full, detail: the server is full; try again later }
    StoreUnavailable:
      value: { title: Service Unavailable, status: 503, reason: store_unavailable, detail: "the server cannot reach its games right now; try again in a moment" }
    SolverBusy:
      value: { title: Service Unavailable, status: 503, reason: solver_busy, detail: the server is too busy for hints and reviews; try again in a moment }
